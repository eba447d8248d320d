"""Five enums of JVM libraries, each in the module of its library."""
