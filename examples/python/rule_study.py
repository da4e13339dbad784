"""What do the rules change?  rule_study.py PLOT_FILE [VARIANT]

Solves a game under three sets of rules, prints a LaTeX table of the results, and plots how long the
wins take. It needs matplotlib, and the `moulin` command on the path.
"""

import subprocess
import sys

from matplotlib.figure import Figure

import moulin
from moulin import study

if len(sys.argv) < 2:
    sys.exit("usage: rule_study.py PLOT_FILE [VARIANT]")
variant = sys.argv[2] if len(sys.argv) > 2 else "six"
games = {
    "no flying": moulin.Rules(variant, flying=False),
    "flying": moulin.Rules(variant, flying=True),
    "mills are safe": moulin.Rules(variant, flying=False, mill_capture="never"),
}
for rules in games.values():
    solve = ["moulin", "solve", "--board", "-"]
    subprocess.run(solve, input=rules.to_json(), text=True, stdout=sys.stderr, check=True)

figure = Figure()
axes = figure.add_subplot(xlabel="plies to the next capture", ylabel="won boards", yscale="log")
print(f"% Shares of symmetry classes of {variant}, by moulin {moulin.__version__}.")
print(r"\begin{tabular}{llrrrr}")
print(r"Rules & Start & Won & Drawn & Lost & Changed \\ \hline")
for name, rules in games.items():
    database = moulin.Database(rules)
    found = study.compare(moulin.Database(games["no flying"]), database)
    counts = [found["outcomes"][1][key] for key in ("win", "draw", "loss")]
    shares = [rf"{100 * count / found['positions']:.1f}\%" for count in counts]
    print(" & ".join([name, found["start"][1], *shares, str(found["changed"])]), r"\\")
    axes.plot(study.stats(database)["total"]["win_histogram"], ".", label=name)
print(r"\end{tabular}")
axes.legend()
figure.savefig(sys.argv[1])
