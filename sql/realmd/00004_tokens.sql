-- Logins to the REST API, and API keys. Neither table holds anything that would pass for a token.
-- Times are Unix seconds.

-- A row for each login that has not ended. `generation` is that of its one good refresh token.
CREATE TABLE IF NOT EXISTS `admin_login` (
    `id`         VARCHAR(32) NOT NULL,
    `generation` BIGINT NOT NULL,
    `expires`    BIGINT NOT NULL,
    PRIMARY KEY (`id`),
    KEY `login_by_expiry` (`expires`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

-- `stamp` ties a key to its owner's name and password, so it never passes to another account with that id.
CREATE TABLE IF NOT EXISTS `admin_key` (
    `id`           VARCHAR(32) NOT NULL,
    `realm_id`     INT UNSIGNED NOT NULL,
    `name`         VARCHAR(64) NOT NULL,
    `account_id`   INT UNSIGNED NOT NULL,
    `account`      VARCHAR(64) NOT NULL,
    `stamp`        VARCHAR(64) NOT NULL,
    `digest`       VARCHAR(64) NOT NULL,
    `scopes`       TEXT NOT NULL,
    `addresses`    TEXT NOT NULL,
    `created`      BIGINT NOT NULL,
    `expires`      BIGINT NOT NULL DEFAULT 0,
    `last_used`    BIGINT NOT NULL DEFAULT 0,
    `last_address` VARCHAR(64) NOT NULL DEFAULT '',
    PRIMARY KEY (`id`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;
