-- The realms whose world daemon is running, or died without signing off. The daemon renews its row
-- every few seconds. `renewed` is in Unix seconds by the database's own clock, so the hosts' clocks
-- need not agree.

CREATE TABLE IF NOT EXISTS `realm_lease` (
    `realm_id` INT UNSIGNED NOT NULL,
    `holder`   VARCHAR(255) NOT NULL,
    `renewed`  BIGINT NOT NULL,
    PRIMARY KEY (`realm_id`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;
