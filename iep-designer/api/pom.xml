<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.carousel</groupId>
    <artifactId>carousel-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>carousel-designer-api</artifactId>
  <description>What the designer asks of a server: the catalogue, checks and trials of drafts, and projects.</description>

  <dependencies>
    <dependency>
      <groupId>dev.carousel</groupId>
      <artifactId>carousel-bus</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.carousel</groupId>
      <artifactId>carousel-debugger</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.carousel</groupId>
      <artifactId>carousel-legacy</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.carousel</groupId>
      <artifactId>carousel-web</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <version>${slf4j.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
