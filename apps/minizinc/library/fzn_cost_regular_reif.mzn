% The state is 0 from the first symbol on that has no transition.
predicate fzn_cost_regular_reif(array[int] of var int: xs, int: Q, int: S, array[int, int] of int: d, int: q0,
                                set of int: F, array[int, int] of int: c, var int: C, var bool: b) =
    let { array[int] of var int: word = array1d(xs);
          array[0..length(xs)] of var 0..Q: state } in
    state[0] = q0 /\
    forall(i in 1..length(xs))(
        state[i] = if state[i - 1] > 0 /\ word[i] in 1..S then d[state[i - 1], word[i]] else 0 endif) /\
    (b <-> state[length(xs)] in F /\ C = sum(i in 1..length(xs))(c[state[i - 1], word[i]]));
