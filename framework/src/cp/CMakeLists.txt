backtrack_library(cp STATIC
    compile/aliases.cpp
    compile/compile.cpp
    compile/dependencies.cpp
    compile/precedences.cpp
    learning/analysis.cpp
    learning/clause_database.cpp
    learning/cycle_finder.cpp
    learning/derived_sum.cpp
    learning/learner.cpp
    learning/prober.cpp
    learning/reasons.cpp
    local_search/local_search.cpp
    local_search/rules.cpp
    model/expression.cpp
    model/flatten_constraints.cpp
    model/flatten_decompositions.cpp
    model/flatten_expressions.cpp
    model/flatten_negations.cpp
    model/flatten_regular.cpp
    model/formula.cpp
    model/functions.cpp
    model/globals.cpp
    model/model.cpp
    model/ranges.cpp
    model/verify.cpp
    portfolio/cores.cpp
    portfolio/decider.cpp
    portfolio/neighborhoods.cpp
    portfolio/objective_terms.cpp
    portfolio/portfolio.cpp
    portfolio/restrict.cpp
    portfolio/saved_state.cpp
    portfolio/searcher.cpp
    portfolio/turn_plans.cpp
    portfolio/turns.cpp
    portfolio/walker.cpp
    presolve/freedoms.cpp
    presolve/opposites.cpp
    presolve/restrictions.cpp
    presolve/symmetric_values.cpp
    propagators/all_different.cpp
    propagators/arithmetic.cpp
    propagators/circuit.cpp
    propagators/clauses.cpp
    propagators/comparisons.cpp
    propagators/counting.cpp
    propagators/cumulative.cpp
    propagators/disjunctive.cpp
    propagators/element.cpp
    propagators/energy.cpp
    propagators/extremes.cpp
    propagators/gate.cpp
    propagators/inverse.cpp
    propagators/lex.cpp
    propagators/linear.cpp
    propagators/no_overlap.cpp
    propagators/table.cpp
    propagators/user_functions.cpp
    propagators/value_flags.cpp
    relaxation/active_rows.cpp
    relaxation/cliques.cpp
    relaxation/function_rows.cpp
    relaxation/global_rows.cpp
    relaxation/linear_program.cpp
    relaxation/linearize.cpp
    relaxation/relaxation.cpp
    relaxation/rounding_cuts.cpp
    relaxation/row_paths.cpp
    relaxation/row_sum.cpp
    relaxation/row_writer.cpp
    relaxation/subtour_cuts.cpp
    search/branching.cpp
    search/choice.cpp
    search/classes.cpp
    search/compiled_goals.cpp
    search/completion.cpp
    search/decided_values.cpp
    search/node.cpp
    search/probes.cpp
    search/stages.cpp
    search/tree.cpp
    search/weights.cpp
    solve/best.cpp
    solve/explain.cpp
    solve/rounds.cpp
    store/builder.cpp
    store/domains.cpp
    store/journal.cpp
    store/network.cpp
    store/past.cpp
    store/store.cpp
    unbounded/elimination.cpp
    unbounded/intervals.cpp
    unbounded/small_solutions.cpp
    unbounded/unbounded.cpp)
target_include_directories(backtrack_cp PRIVATE ..)
target_link_libraries(backtrack_cp PUBLIC backtrack::backtrack)
if(TARGET backtrack::detail_clp)
    target_sources(backtrack_cp PRIVATE relaxation/clp.cpp)
    set_source_files_properties(relaxation/clp.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    target_link_libraries(backtrack_cp PRIVATE backtrack::detail_clp)
else()
    target_sources(backtrack_cp PRIVATE relaxation/without_clp.cpp)
endif()
# Apart, so that a program that does not use these goals does not link them.
set_source_files_properties(search/compiled_goals.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
backtrack_optimize(backtrack_cp -O2)
if(PROJECT_IS_TOP_LEVEL)
    # The sanitizers' presets have no build type. Their tests of models would take several times as long at -O0.
    target_compile_options(backtrack_cp PRIVATE $<$<CONFIG:None>:-O1>)
endif()

if(cp_cli IN_LIST backtrack_built)
    backtrack_library(cp_cli STATIC job/job.cpp job/pruners.cpp)
    target_include_directories(backtrack_cp_cli PRIVATE ..)
    target_link_libraries(backtrack_cp_cli PUBLIC backtrack::cli backtrack::cp)
    backtrack_optimize(backtrack_cp_cli -O1)
endif()
