-- What TOTP needs beyond account.security: a secret that is not confirmed yet, and the latest
-- 30-second step whose code was used, so that no code works twice.

CREATE TABLE IF NOT EXISTS `account_totp` (
    `id`        INT UNSIGNED NOT NULL,
    `pending`   VARCHAR(64) NOT NULL DEFAULT '',
    `last_step` BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (`id`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;
