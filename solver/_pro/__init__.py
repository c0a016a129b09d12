"""The pro's kernels: for each game, a quick honest policy, played out in imagined worlds."""
