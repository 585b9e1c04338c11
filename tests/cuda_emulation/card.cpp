// The CUDA file of the counter, compiled as C++.

#include "card.cu"
