<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.footfall</groupId>
    <artifactId>footfall</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>footfall-zips</artifactId>
  <packaging>pom</packaging>
  <description>Azkaban project zips, for one machine and for Hadoop.</description>

  <properties>
    <package>-Dfootfall.home=../.. -cp "../../cli/target/footfall-cli.jar:../../cli/target/lib/*" io.footfall.cli.Footfall schedule package</package>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.footfall</groupId>
      <artifactId>footfall-cli</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.footfall</groupId>
      <artifactId>footfall-mapreduce</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <configuration>
          <executable>${java.home}/bin/java</executable>
        </configuration>
        <executions>
          <execution>
            <id>install-data</id>
            <phase>none</phase>
          </execution>
          <execution>
            <id>one-machine-flow2</id>
            <phase>package</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <commandlineArgs>${package} --config one-machine.yaml --out target/one-machine --flow-version 2</commandlineArgs>
            </configuration>
          </execution>
          <execution>
            <id>one-machine-flow1</id>
            <phase>package</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <commandlineArgs>${package} --config one-machine.yaml --out target/one-machine --flow-version 1</commandlineArgs>
            </configuration>
          </execution>
          <execution>
            <id>hadoop-flow2</id>
            <phase>package</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <commandlineArgs>${package} --config hadoop.yaml --out target/hadoop --flow-version 2</commandlineArgs>
            </configuration>
          </execution>
          <execution>
            <id>hadoop-flow1</id>
            <phase>package</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <commandlineArgs>${package} --config hadoop.yaml --out target/hadoop --flow-version 1</commandlineArgs>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
