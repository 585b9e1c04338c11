% What the globals on graphs mean, in a form that may be negated. `ns` and `es` say which nodes and edges are chosen, and
% edge e leads from the node `from[e]` to the node `to[e]`.

% The nodes to which chosen edges lead from those of `start`, in at most `steps` steps, or in just so many if `moves_on`.
function array[int] of var bool:
backtrack_reached(array[int] of int: from, array[int] of int: to, array[int] of var bool: es,
                  array[int] of var bool: start, int: steps, bool: moves_on) =
    if steps <= 0 then start else
        backtrack_reached(from, to, es, array1d(index_set(start), [
            (start[n] /\ not moves_on) \/ exists(e in index_set(es) where to[e] = n)(es[e] /\ start[from[e]])
            | n in index_set(start)]), steps - 1, moves_on)
    endif;

predicate backtrack_dreachable(array[int] of int: from, array[int] of int: to, var int: r,
                               array[int] of var bool: ns, array[int] of var bool: es) =
    let { array[int] of var bool: reached =
              backtrack_reached(from, to, es, array1d(index_set(ns), [n = r | n in index_set(ns)]), length(ns) - 1, false) } in
    r in index_set(ns) /\ forall(n in index_set(ns))(ns[n] = reached[n]) /\ forall(e in index_set(es))(es[e] -> ns[from[e]]);

predicate backtrack_reachable(array[int] of int: from, array[int] of int: to, var int: r, array[int] of var bool: ns,
                              array[int] of var bool: es) =
    backtrack_dreachable(from ++ to, to ++ from, r, ns, es ++ es);

predicate backtrack_connected(array[int] of int: from, array[int] of int: to, array[int] of var bool: ns,
                              array[int] of var bool: es) =
    let { var int: first = min(n in index_set(ns))(n + length(ns) * (not ns[n])) } in
    backtrack_reachable(from, to, first, ns, es);

predicate backtrack_dtree(array[int] of int: from, array[int] of int: to, var int: r, array[int] of var bool: ns,
                          array[int] of var bool: es) =
    backtrack_dreachable(from, to, r, ns, es) /\ sum(es) = sum(ns) - 1;

predicate backtrack_tree(array[int] of int: from, array[int] of int: to, var int: r, array[int] of var bool: ns,
                         array[int] of var bool: es) =
    backtrack_reachable(from, to, r, ns, es) /\ sum(es) = sum(ns) - 1;

predicate backtrack_path(array[int] of int: from, array[int] of int: to, var int: s, var int: t,
                         array[int] of var bool: ns, array[int] of var bool: es) =
    backtrack_tree(from, to, s, ns, es) /\
    forall(n in index_set(ns))(
        sum(e in index_set(es) where n in {from[e], to[e]})(es[e]) + (n = s) + (n = t) = 2 * ns[n]);
