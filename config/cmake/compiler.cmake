# Compiler options for all of samara's own code.

add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers -fno-math-errno -fno-semantic-interposition)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
if(SAMARA_ARCH)
  add_compile_options(-march=${SAMARA_ARCH})
elseif(SAMARA_NATIVE)
  add_compile_options(-march=native)
endif()
if(SAMARA_WERROR)
  add_compile_options(-Werror)
endif()
# Only kernels gain from -O3; everything else builds sooner without it.
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
