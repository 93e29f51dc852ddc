-- Visits by country.
-- @column site      TEXT   The site.
-- @column country   TEXT   The two-letter code; NULL if unknown.
-- @column visits    BIGINT Visits.
-- @column pageviews BIGINT Page views.
SELECT day, site, country,
       count(*) AS visits,
       sum(pageviews) AS pageviews
FROM visits
WHERE day IN (${days})
GROUP BY day, site, country
