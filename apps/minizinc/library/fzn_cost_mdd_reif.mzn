% The word takes at most one edge from each node. Node 1 is the root, and node 0 accepts.
predicate fzn_cost_mdd_reif(array[int] of var int: xs, int: N, array[int] of int: level, int: E,
                            array[int] of int: from, array[int] of set of int: label, array[int] of int: cost,
                            array[int] of int: to, var int: totalcost, var bool: b) =
    let { array[1..E] of var bool: is_taken } in
    forall(e in 1..E)(is_taken[e] <-> xs[level[from[e]]] in label[e] /\
                                      (from[e] = 1 \/ exists(f in 1..E where to[f] = from[e])(is_taken[f]))) /\
    (b <-> exists(e in 1..E where to[e] = 0)(is_taken[e]) /\ totalcost = sum(e in 1..E)(cost[e] * is_taken[e]));
