import sys
import threading

from binairo_lab.setter.jobs import Job


def test_a_job_lets_other_threads_run_though_python_never_makes_it():
    heard, begun, ended = [], threading.Event(), threading.Event()

    def work(job):
        begun.set()
        for _ in range(10**7):
            job.check()
            if heard:
                break
        heard.append("the job")
        ended.set()

    usual = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        Job(work, lambda *_: ended.set()).start()
        begun.wait()
        heard.append("this thread")
        ended.wait()
    finally:
        sys.setswitchinterval(usual)
    assert heard == ["this thread", "the job"]
