predicate fzn_seq_precede_chain_set_reif(array[int] of var set of int: xs, var bool: b) =
    b <-> forall(i in index_set(xs), v in ub(xs[i]) where v > 1)(
        v in xs[i] -> exists(j in index_set(xs) where j < i, u in ub(xs[j]) where u >= v - 1)(u in xs[j]));
