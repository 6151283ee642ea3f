// Short synthesized sounds: each is a run of notes, in hertz.

const TONES = {
  zero: [660],
  one: [494],
  empty: [330],
  mistake: [196, 156],
  win: [523, 659, 784, 1047],
  loss: [330, 262, 196],
};
const NOTE_SECONDS = 0.11;

function wakeSpeaker() {
  globalThis.binairoSpeaker ??= new AudioContext(); // one to a page, as browsers allow few
  globalThis.binairoSpeaker.resume();
  return globalThis.binairoSpeaker;
}

function playTones(name) {
  const speaker = wakeSpeaker();
  TONES[name].forEach((frequency, at) => {
    const start = speaker.currentTime + at * NOTE_SECONDS;
    const end = start + 1.5 * NOTE_SECONDS;
    const note = new OscillatorNode(speaker, { type: "triangle", frequency });
    const volume = new GainNode(speaker, { gain: 0 });
    volume.gain.setValueAtTime(0, start);
    volume.gain.linearRampToValueAtTime(0.12, start + 0.008);
    volume.gain.exponentialRampToValueAtTime(0.001, end);
    note.connect(volume).connect(speaker.destination);
    note.start(start);
    note.stop(end);
  });
}
