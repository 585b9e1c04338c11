backtrack_library(flatzinc STATIC constraints.cpp decimals.cpp flatzinc_file.cpp fraction.cpp lexer.cpp origins.cpp
    search_annotations.cpp show.cpp term.cpp term_reader.cpp)
target_link_libraries(backtrack_flatzinc PUBLIC backtrack::cp backtrack_text)
backtrack_optimize(backtrack_flatzinc -O1)
