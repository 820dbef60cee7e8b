"""The method of `mirgrid targets` in numpy and pandas, from counts to regulators.tsv and pairs.tsv.

Arguments: a folder to write to; TargetScan's table by seed; miR_Family_Info; precursor counts; and the files of
gene counts, with TCGA barcodes over all columns. It matches a precursor to the miRNAs of its stem, and writes no report.
"""
import re
import sys
import time

try:
    import numpy as np
    import pandas as pd
    from scipy import sparse, stats
except ImportError:
    sys.exit(3)


def read_counts(path):
    counts = pd.read_csv(path, sep="\t", index_col=0).filter(like="TCGA")
    counts.columns = counts.columns.str[:15]
    return counts.groupby(level=0).sum()


def prepare(counts):
    """Filters by reads, divides by median-of-ratios size factors and takes the log."""
    counts = counts[(counts >= 10).mean(axis=1) >= 0.1]
    logs = np.log(counts.values[(counts.values > 0).all(axis=1)])
    factors = np.exp(np.median(logs - logs.mean(axis=1, keepdims=True), axis=0))
    return np.log2(counts / factors + 1)


def unit(rows):
    return rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-12)


def normal_scores(rows):
    scores = stats.norm.ppf((stats.rankdata(rows, axis=1) - 0.5) / rows.shape[1])
    return unit(scores - scores @ model @ model.T)


def ranks_within_groups(rows):
    parts = [stats.rankdata(rows[:, group], axis=1) / (group.sum() + 1) - 0.5 for group in (normal, ~normal)]
    return unit(np.hstack(parts))


def stem(name):
    return re.match(r"[^-]+-[^-]+(-[^-.]+)?", name.lower()).group()


start = time.process_time()
folder, sites, families, mirna, *mrna = sys.argv[1:]
x, y = read_counts(mirna), pd.concat(map(read_counts, mrna), axis=1)
samples = x.columns.intersection(y.columns)
x, y = prepare(x[samples]), prepare(y[samples])
normal = np.array(samples.str[13] == "1")
model = unit(np.array([normal, ~normal], float)).T

sites = pd.read_csv(sites, sep="\t", usecols=["set", "feature", "score"])
sites = sites.assign(gene=y.index.get_indexer(sites.feature), site=-sites.score).query("gene >= 0")
sites["weight"] = -np.log(1 - 0.997 * (sites.site.rank() - 0.5) / len(sites))
families = pd.read_csv(families, sep="\t").query("`Species ID` == 9606")
families = pd.DataFrame({"stem": families["MiRBase ID"].map(stem), "set": families["Seed+m8"]}).drop_duplicates()
pairs = pd.DataFrame({"row": range(len(x)), "stem": x.index.map(stem)}).merge(families).merge(sites)
pairs = pairs.groupby(["row", "gene"], as_index=False)[["site", "weight"]].max()
seeds = pd.factorize(sites.set)[0]
every = sparse.csr_matrix((sites.weight, (seeds, sites.gene)), (seeds.max() + 1, len(y))).toarray()
own = sparse.csr_matrix((pairs.weight, (pairs.row, pairs.gene)), (len(x), len(y))).toarray()
sizes = (own > 0).sum(axis=1)

stratum = np.unique((stats.rankdata((every > 0).sum(axis=0), "min") - 1) * 50 // len(y), return_inverse=True)[1]
load = unit(np.eye(stratum.max() + 1)[stratum].T).T
every, own = (unit(sets - sets @ load @ load.T) for sets in (every, own))
genes = normal_scores(y.values)
damping = np.linalg.inv(genes.T @ genes + np.eye(len(samples)) * len(y) / len(samples))
genes /= np.sqrt(np.maximum(((genes @ damping) * genes).sum(axis=1, keepdims=True), 1e-12))
against = -normal_scores(x.values) * np.sqrt(len(samples) - 2)
null, unlike = against @ unit(every @ genes @ damping).T, own @ every.T < 0.5
weight = unlike.sum(axis=1) + 10
mean = (null * unlike).sum(axis=1) / weight
spread = np.sqrt((((null - mean[:, None]) ** 2 * unlike).sum(axis=1) + 10) / weight)
z = np.where(sizes >= 5, ((against * unit(own @ genes @ damping)).sum(axis=1) - mean) / spread, 0)
regulators = pd.DataFrame({"mirna": x.index, "targets": sizes, "z": z, "p": stats.t.sf(z, weight)})[sizes >= 5]
regulators["q"] = stats.false_discovery_control(regulators.p)
regulators.sort_values("p").to_csv(folder + "/regulators.tsv", sep="\t", index=False, float_format="%.7g")

rho = (ranks_within_groups(x.values) @ ranks_within_groups(y.values).T)[pairs.row, pairs.gene]
df = len(samples) - 3
q = stats.false_discovery_control(stats.t.cdf(rho * np.sqrt(df / (1 - rho ** 2)), df))
ranked = pd.DataFrame({
    "mirna": x.index[pairs.row], "gene": y.index[pairs.gene], "score": pairs.weight - stats.zscore(rho) + z[pairs.row] / 2,
    "rho": rho, "q": q, "supported": q <= 0.05, "site_score": pairs.site, "evidence": "predicted", "pmids": ""})
ranked.sort_values("score", ascending=False).to_csv(folder + "/pairs.tsv", sep="\t", index=False, float_format="%.7g")
print("seconds", time.process_time() - start)
