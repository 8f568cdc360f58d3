<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.texel</groupId>
    <artifactId>texel-parent</artifactId>
    <version>0.2.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>texel-tornado</artifactId>
  <name>Texel for TornadoVM</name>
  <description>Hardware texture fetch for kernels in TornadoVM's task graphs.</description>

  <dependencies>
    <dependency>
      <groupId>dev.texel</groupId>
      <artifactId>texel</artifactId>
      <version>${project.version}</version>
    </dependency>
    <!-- TornadoVM's SDK supplies these when a program runs. -->
    <dependency>
      <groupId>io.github.beehive-lab</groupId>
      <artifactId>tornado-api</artifactId>
      <version>${tornado.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>io.github.beehive-lab</groupId>
      <artifactId>tornado-runtime</artifactId>
      <version>${tornado.version}</version>
      <scope>provided</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <!-- A declared module could be compiled only against all of TornadoVM's SDK, Graal included. -->
          <archive>
            <manifestEntries>
              <Automatic-Module-Name>dev.texel.tornado</Automatic-Module-Name>
            </manifestEntries>
          </archive>
        </configuration>
        <executions>
          <execution>
            <id>tests</id>
            <goals>
              <goal>test-jar</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-source-plugin</artifactId>
        <executions>
          <execution>
            <id>sources</id>
            <phase>verify</phase>
            <goals>
              <goal>jar-no-fork</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>tests</id>
      <activation>
        <property>
          <name>maven.test.skip</name>
          <value>!true</value>
        </property>
      </activation>
      <dependencies>
        <dependency>
          <groupId>dev.texel</groupId>
          <artifactId>texel</artifactId>
          <version>${project.version}</version>
          <type>test-jar</type>
          <scope>test</scope>
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
