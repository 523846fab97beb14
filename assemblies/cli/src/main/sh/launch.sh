# shellcheck shell=bash
# How the JVM is started, for both ./carousel in a checkout and bin/carousel in the distribution.

fail() {
  echo "carousel: $1" >&2
  exit 1
}

prepare_java() {
  java=${JAVA_HOME:+$JAVA_HOME/bin/}java
  command -v "$java" >/dev/null || fail "cannot find $java; install Java 17 or later, or set JAVA_HOME to it"
  # Java decodes arguments and file names by the locale.
  if [[ $(locale charmap 2>/dev/null) != UTF-8 ]]; then export LC_ALL=C.UTF-8; fi
}

# launch ROOT LIB ARGUMENT...: becomes the JVM. ROOT holds samples/, and LIB the jars.
launch() {
  local root=$1 lib=$2 terminal=false
  shift 2
  # Java cannot tell whether standard error is a terminal.
  if [[ -t 2 ]]; then terminal=true; fi
  set -f
  # shellcheck disable=SC2086 # JAVA_OPTS is a list of words.
  exec "$java" \
    --add-opens java.base/java.util=ALL-UNNAMED \
    -Djavax.xml.accessExternalDTD= \
    -Dfile.encoding=UTF-8 \
    -Dcarousel.root="$root" \
    -Dcarousel.terminal="$terminal" \
    ${JAVA_OPTS:-} -jar "$lib/carousel-cli.jar" "$@"
}
