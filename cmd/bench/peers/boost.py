"""GRNBoost2's learner by scikit-learn: the mean CPU seconds of a target.

Arguments: a file of float64 values, feature after feature; the number of samples; a file to write the edges to,
with the features named G1, G2…; and the targets, counted from 1.
"""
import sys
import time

try:
    import numpy as np
    from sklearn.ensemble import GradientBoostingRegressor
except ImportError:
    sys.exit(3)

WINDOW = 25


def stop(latest, model, _):
    """Stops when the out-of-bag gain of the last rounds is negative."""
    return latest + 1 >= WINDOW and model.oob_improvement_[latest + 1 - WINDOW:latest + 1].mean() < 0


path, samples, edges, *targets = sys.argv[1:]
values = np.fromfile(path).reshape(-1, int(samples)).T
seconds = 0
with open(edges, "w") as out:
    print("source\ttarget\tscore", file=out)
    for target in (int(t) - 1 for t in targets):
        sources = np.delete(np.arange(values.shape[1]), target)
        regulators = values[:, sources]
        model = GradientBoostingRegressor(learning_rate=0.01, n_estimators=5000, max_features=0.1, subsample=0.9, random_state=1)
        start = time.process_time()
        model.fit(regulators, values[:, target], monitor=stop)
        seconds += time.process_time() - start
        for source, importance in zip(sources, model.feature_importances_):
            print(f"G{source + 1}\tG{target + 1}\t{importance}", file=out)
print("seconds", seconds / len(targets))
