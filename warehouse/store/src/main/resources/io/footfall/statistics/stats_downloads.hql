-- Files that people fetched with a GET that gave 200 or 206.
-- @column site      TEXT   The site.
-- @column path      TEXT   The file.
-- @column downloads BIGINT Distinct visitors, so a file that came in parts counts once.
-- @column hits      BIGINT Requests, with each part counted.
-- @column bytes     BIGINT Bandwidth.
SELECT day, site, path,
       count(DISTINCT visitor_id) AS downloads,
       count(*) AS hits,
       sum(bytes) AS bytes
FROM hits
WHERE day IN (${days}) AND kind = 'download' AND method = 'GET' AND status IN (200, 206)
  AND NOT bot AND NOT client_excluded
GROUP BY day, site, path
