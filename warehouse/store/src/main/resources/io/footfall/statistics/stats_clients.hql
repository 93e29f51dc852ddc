-- Hits, bandwidth and visits of each client. Its days expire with the detail.
-- @expires
-- @column site     TEXT   The site.
-- @column ip       TEXT   The client.
-- @column hits     BIGINT Hits, bots included.
-- @column bot_hits BIGINT Hits by declared bots.
-- @column bytes    BIGINT Bandwidth.
-- @column visits   BIGINT Visits.
SELECT h.*, coalesce(v.visits, 0) AS visits
FROM (
  SELECT day, site, ip,
         count(*) AS hits,
         sum(CASE WHEN bot THEN 1 ELSE 0 END) AS bot_hits,
         sum(bytes) AS bytes
  FROM hits
  WHERE day IN (${days})
  GROUP BY day, site, ip
) h
LEFT JOIN (
  SELECT day, site, ip, count(*) AS visits
  FROM visits
  WHERE day IN (${days})
  GROUP BY day, site, ip
) v ON v.day = h.day AND v.site = h.site AND v.ip = h.ip
