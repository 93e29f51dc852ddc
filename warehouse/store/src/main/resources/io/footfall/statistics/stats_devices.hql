-- Visits by kind of device.
-- @column site      TEXT   The site.
-- @column device    TEXT   The kind of device.
-- @column visits    BIGINT Visits.
-- @column pageviews BIGINT Page views.
SELECT day, site, device,
       count(*) AS visits,
       sum(pageviews) AS pageviews
FROM visits
WHERE day IN (${days})
GROUP BY day, site, device
