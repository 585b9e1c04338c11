% `may_be[i, q]` is whether the first i symbols can lead to the state q.
predicate fzn_regular_nfa_reif(array[int] of var int: xs, int: Q, set of int: S, array[int, int] of set of int: d,
                               int: q0, set of int: F, var bool: b) =
    let { array[int] of var int: word = array1d(xs);
          array[0..length(xs), 1..Q] of var bool: may_be } in
    forall(q in 1..Q)(may_be[0, q] = (q = q0)) /\
    forall(i in 1..length(xs), q in 1..Q)(
        may_be[i, q] <-> exists(p in 1..Q)(may_be[i - 1, p] /\ word[i] in {s | s in S where q in d[p, s]})) /\
    (b <-> exists(q in F)(may_be[length(xs), q]));
