<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>com.acme.library</groupId>
    <artifactId>library</artifactId>
    <version>1.0</version>
  </parent>
  <artifactId>lending</artifactId>

  <dependencies>
    <dependency>
      <groupId>com.acme.library</groupId>
      <artifactId>catalog</artifactId>
      <version>1.0</version>
    </dependency>
    <dependency>
      <groupId>junit</groupId>
      <artifactId>junit</artifactId>
      <version>4.13.2</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
