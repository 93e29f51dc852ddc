package io.footfall.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.dependencies.SlicesRuleDefinition;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses PROGRAM =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .importPackages("io.footfall");

  @Test
  void definitionsImportNoEngineAndNoStorage() {
    noClasses()
        .that()
        .resideInAnyPackage(
            "io.footfall",
            "..batch",
            "..clean",
            "..clickstream",
            "..enrich",
            "..format",
            "..line",
            "..net",
            "..settings",
            "..table")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "java.sql",
            "org.apache.parquet..",
            "org.duckdb..",
            "io.footfall.store",
            "io.footfall.steps")
        .check(PROGRAM);
  }

  @Test
  void theOneMachineProgramImportsNoClusterEngine() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "org.apache.hadoop..",
            "org.apache.hive..",
            "org.apache.flume..",
            "org.apache.sqoop..",
            "org.apache.storm..",
            "org.apache.kafka..",
            "com.mysql..")
        .check(PROGRAM);
  }

  @Test
  void packagesFormNoCycle() {
    SlicesRuleDefinition.slices()
        .matching("io.footfall.(*)..")
        .should()
        .beFreeOfCycles()
        .check(PROGRAM);
  }
}
