-- Visits by channel and referring host.
-- @column site          TEXT   The site.
-- @column channel       TEXT   The channel.
-- @column referrer_host TEXT   The referring host; NULL for none.
-- @column visits        BIGINT Visits.
-- @column pageviews     BIGINT Page views.
-- @column bounces       BIGINT Visits of one page view.
SELECT day, site, channel, referrer_host,
       count(*) AS visits,
       sum(pageviews) AS pageviews,
       sum(CASE WHEN pageviews = 1 THEN 1 ELSE 0 END) AS bounces
FROM visits
WHERE day IN (${days})
GROUP BY day, site, channel, referrer_host
