predicate fzn_value_precede_set_reif(int: s, int: t, array[int] of var set of int: xs, var bool: b) =
    b <-> forall(i in index_set(xs))(
        t in xs[i] /\ not (s in xs[i]) -> exists(j in index_set(xs) where j < i)(s in xs[j] /\ not (t in xs[j])));
