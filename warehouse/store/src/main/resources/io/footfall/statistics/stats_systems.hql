-- Visits by operating system.
-- @column site      TEXT   The site.
-- @column os        TEXT   The system family; NULL if unknown.
-- @column visits    BIGINT Visits.
-- @column pageviews BIGINT Page views.
SELECT day, site, os,
       count(*) AS visits,
       sum(pageviews) AS pageviews
FROM visits
WHERE day IN (${days})
GROUP BY day, site, os
