#!/bin/sh
# A folder knows its engine by these bytes, which no compiler changes.
exec ./test-engine "$@"
