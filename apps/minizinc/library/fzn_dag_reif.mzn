include "backtrack_graphs.mzn";

predicate fzn_dag_reif(array[int] of $$N: from, array[int] of $$N: to, array[$$N] of var bool: ns,
                       array[int] of var bool: es, var bool: b) =
    b <-> forall(e in index_set(es))(es[e] -> ns[to[e]]) /\
          not exists(backtrack_reached(from, to, es, ns, length(ns), true));
