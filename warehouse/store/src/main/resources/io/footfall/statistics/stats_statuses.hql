-- Hits by response status.
-- @column site   TEXT   The site.
-- @column status INT    The response status.
-- @column hits   BIGINT Hits, bots included.
-- @column bytes  BIGINT Bandwidth.
SELECT day, site, status,
       count(*) AS hits,
       sum(bytes) AS bytes
FROM hits
WHERE day IN (${days})
GROUP BY day, site, status
