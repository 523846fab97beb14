<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.carousel</groupId>
    <artifactId>carousel-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>carousel-cli</artifactId>
  <description>The carousel command.</description>

  <dependencies>
    <dependency>
      <groupId>dev.carousel</groupId>
      <artifactId>carousel-events</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.carousel</groupId>
      <artifactId>carousel-replay</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.carousel</groupId>
      <artifactId>carousel-server</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>${picocli.version}</version>
    </dependency>
    <dependency>
      <groupId>ch.qos.logback</groupId>
      <artifactId>logback-classic</artifactId>
      <version>1.6.8</version>
    </dependency>
  </dependencies>

  <build>
    <finalName>carousel-cli</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <!-- The manifest fixes the order of the class path, and must follow changes in any module's dependencies. -->
          <forceCreation>true</forceCreation>
          <archive>
            <manifest>
              <mainClass>dev.carousel.cli.Main</mainClass>
              <addClasspath>true</addClasspath>
              <addDefaultImplementationEntries>true</addDefaultImplementationEntries>
            </manifest>
          </archive>
        </configuration>
      </plugin>
      <!-- Tells ./carousel which jars to gather. -->
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
