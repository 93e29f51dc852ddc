-- Visits by browser.
-- @column site      TEXT   The site.
-- @column browser   TEXT   The browser family; NULL if unknown.
-- @column visits    BIGINT Visits.
-- @column pageviews BIGINT Page views.
SELECT day, site, browser,
       count(*) AS visits,
       sum(pageviews) AS pageviews
FROM visits
WHERE day IN (${days})
GROUP BY day, site, browser
