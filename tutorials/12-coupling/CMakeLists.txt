cmake_minimum_required(VERSION 3.22)
project(couple LANGUAGES C CXX)

find_package(samara REQUIRED)
add_executable(couple couple.cpp)
target_link_libraries(couple PRIVATE samara::samara)
