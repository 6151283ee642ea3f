"""Remake fewest-givens.csv beside this file. The 8x8 takes about a minute."""

from pathlib import Path

import pandas as pd

import binairo_lab as bl

rows = []
for side in (4, 6, 8):
    found = bl.fewest_givens(size=side, time_limit=1800)
    print(found)
    rows.append(
        {
            "side": side,
            "puzzle": str(found.puzzle),
            "givens": found.givens,
            "proved": found.proved,
            "classes": found.classes,
            "searched": found.searched,
        }
    )
pd.DataFrame(rows).to_csv(Path(__file__).with_suffix(".csv"), index=False, lineterminator="\n")
