cmake_minimum_required(VERSION 3.22)
project(square_law LANGUAGES C CXX)

find_package(samara REQUIRED)
add_library(square_law MODULE square_law.cpp)
target_link_libraries(square_law PRIVATE samara::plugin)
