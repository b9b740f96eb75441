#include "io/job.hpp"
