package io.footfall.acceptance;

/** A MySQL table with awkward names and values of each type, and what its copy must hold. */
final class OddTable {
  /** For {@code business.tables}. */
  static final String SETTING = "odd: {from: \"Odd `t's` {x} ?\", columns: all}";

  /** The times are in the gaps that the clocks of New York and of Santiago jump over. */
  static final String SQL =
      """
      SET NAMES utf8mb4;
      SET sql_mode = 'ALLOW_INVALID_DATES', time_zone = '+02:00';
      CREATE TABLE `Odd ``t's`` {x} ?` (
        ID INT(5) ZEROFILL, `Größe (€)` DECIMAL(10,2), `2nd` DECIMAL(38,10), wide DECIMAL(65,30),
        `价格` BIGINT UNSIGNED, `select` BIGINT, tiny TINYINT(1), bits BIT(64), single FLOAT, dbl DOUBLE,
        day DATE, wall DATETIME(6), stamp TIMESTAMP(6) NULL, span TIME, yr YEAR, bytes BLOB,
        words TEXT CHARACTER SET utf8mb4, latin VARCHAR(9) CHARACTER SET latin1, choice SET('a', 'b'),
        place POINT, rate DECIMAL(3,3), small DOUBLE);
      INSERT INTO `Odd ``t's`` {x} ?` VALUES
        (1, -99999999.99, 1234567890123456789012345678.0123456789, 0.1, 18446744073709551615,
         -9223372036854775808, 2, X'FFFFFFFFFFFFFFFF', 16777216, 0.1e0 + 0.2e0, '9999-12-31',
         '2026-03-08 02:30:00.000001', '2026-09-06 02:30:00.5', '-838:59:59', 2026, X'00FF0A2C',
         CONCAT('a,"b"', CHAR(10), CHAR(9), CHAR(0), CHAR(92), 'N 😀 '), 'é€', 'a,b', POINT(1, 2.5),
         -0.125, -1.2345678901234568e-15),
        (2, 0.10, 0, 0, 0, 0, 0, 0, 0, 0, '0000-00-00', '2026-02-30 10:00:00', '0000-00-00 00:00:00',
         '00:00:00', 0, '', '', 'null', '', NULL, 0, 0);
      INSERT INTO `Odd ``t's`` {x} ?` (ID) VALUES (4294967295);
      """;

  static final String QUERY = "select *, length(words) as letters from odd order by id";

  static final String CSV =
      """
      id,gro_e,column_2nd,wide,column_5,select,tiny,bits,single,dbl,day,wall,stamp,span,yr,bytes,\
      words,latin,choice,place,rate,small,letters
      1,-99999999.99,1234567890123456789012345678.0123456789,0.100000000000000000000000000000,\
      18446744073709551615,-9223372036854775808,2,18446744073709551615,16777216,0.30000000000000004,\
      9999-12-31,2026-03-08 02:30:00.000001,2026-09-06 00:30:00.5,'-838:59:59,2026,00FF0A2C,\
      "a,""b""\n'\t\0\\N 😀 ",é€,"a,b",POINT(1 2.5),-0.125,-0.0000000000000012345678901234568,13
      2,0.10,0.0000000000,0.000000000000000000000000000000,0,0,0,0,0.0,0.0,,,,00:00:00,0,,,null,,,0.000,0.0,0
      4294967295,,,,,,,,,,,,,,,,,,,,,,
      """;

  private OddTable() {}
}
