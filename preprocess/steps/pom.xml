<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.footfall</groupId>
    <artifactId>footfall</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>footfall-steps</artifactId>
  <description>What the cleaning and clickstream steps do on any engine: find and read logs, and decide what is outstanding.</description>

  <dependencies>
    <dependency>
      <groupId>io.footfall</groupId>
      <artifactId>footfall-store</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.footfall</groupId>
      <artifactId>footfall-common</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-compress</artifactId>
      <version>1.28.0</version>
    </dependency>
    <dependency>
      <groupId>org.tukaani</groupId>
      <artifactId>xz</artifactId>
      <version>1.10</version>
      <scope>runtime</scope>
    </dependency>
  </dependencies>
</project>
