% A lookup at the first condition that holds, so that integers decide the result. The last condition always holds.
predicate fzn_if_then_else_var_float(array[int] of var bool: c, array[int] of var float: x, var float: y) =
    y = x[min(i in index_set(c))(i + (max(index_set(c)) - i) * (not c[i]))];
