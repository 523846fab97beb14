<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.carousel</groupId>
    <artifactId>carousel-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>carousel-debugger</artifactId>
  <description>Runs a recording or a journal again, to explain rows, step through time and compare versions.</description>

  <dependencies>
    <dependency>
      <groupId>dev.carousel</groupId>
      <artifactId>carousel-journal</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.carousel</groupId>
      <artifactId>carousel-replay</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.carousel</groupId>
      <artifactId>carousel-esper</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <version>${slf4j.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
