-- A row for each request with an Idempotency-Key whose effect is in this database, committed with
-- that effect. `id` and `fingerprint` are keyed hashes; `reply` is encrypted, and NULL until known.

CREATE TABLE IF NOT EXISTS `admin_idempotency` (
    `id`          VARCHAR(64) NOT NULL,
    `fingerprint` VARCHAR(64) NOT NULL,
    `audit_id`    BIGINT NOT NULL,
    `expires`     BIGINT NOT NULL,
    `reply`       LONGBLOB NULL,
    PRIMARY KEY (`id`),
    KEY `idempotency_by_expiry` (`expires`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;
