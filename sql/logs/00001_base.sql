-- The logs database: records of play.
-- Names, types, keys and defaults are those of VMaNGOS, so that its data and its tools fit.

CREATE TABLE IF NOT EXISTS `instance_creature_kills` (
    `mapId`         INT UNSIGNED NOT NULL,
    `creatureEntry` INT UNSIGNED NOT NULL,
    `spellEntry`    INT NOT NULL,
    `count`         INT UNSIGNED NOT NULL,
    PRIMARY KEY (`mapId`, `creatureEntry`, `spellEntry`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `instance_custom_counters` (
    `index` INT UNSIGNED NOT NULL,
    `count` INT UNSIGNED NOT NULL,
    PRIMARY KEY (`index`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `instance_wipes` (
    `mapId`         INT UNSIGNED NOT NULL,
    `creatureEntry` INT UNSIGNED NOT NULL,
    `count`         INT UNSIGNED NOT NULL,
    PRIMARY KEY (`mapId`, `creatureEntry`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `logs_battleground` (
    `time`           TIMESTAMP NULL DEFAULT CURRENT_TIMESTAMP,
    `bgid`           INT NULL,
    `bgtype`         INT NULL,
    `bgteamcount`    INT NULL,
    `bgduration`     INT NULL,
    `playerGuid`     INT NULL,
    `team`           INT NULL,
    `deaths`         INT NULL,
    `honorBonus`     INT NULL,
    `honorableKills` INT NULL
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `logs_player` (
    `id`      INT UNSIGNED NOT NULL AUTO_INCREMENT,
    `time`    TIMESTAMP NOT NULL DEFAULT CURRENT_TIMESTAMP,
    `type`    ENUM('Basic','WorldPacket','Chat','BG','Character','Honor','RA','DBError','DBErrorFix','ClientIds','Loot','LevelUp','Performance','MoneyTrade','GM','GMCritical','ChatSpam','Anticheat') NOT NULL,
    `subtype` VARCHAR(20) NULL,
    `account` INT UNSIGNED NOT NULL,
    `ip`      VARCHAR(16) NULL,
    `guid`    INT NULL,
    `name`    VARCHAR(20) NULL,
    `map`     INT UNSIGNED NULL,
    `pos_x`   FLOAT NULL,
    `pos_y`   FLOAT NULL,
    `pos_z`   FLOAT NULL,
    `text`    VARCHAR(512) NOT NULL,
    PRIMARY KEY (`id`),
    KEY `account` (`account`),
    KEY `guid` (`guid`),
    KEY `name` (`name`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `logs_trade` (
    `time`        TIMESTAMP NOT NULL DEFAULT CURRENT_TIMESTAMP,
    `type`        ENUM('AuctionBid','AuctionBuyout','BuyItem','SellItem','GM','Mail','QuestMaxLevel','Quest','Loot','Trade','') NOT NULL DEFAULT '',
    `sender`      INT UNSIGNED NOT NULL DEFAULT 0,
    `senderType`  INT UNSIGNED NOT NULL DEFAULT 0,
    `senderEntry` INT UNSIGNED NOT NULL DEFAULT 0,
    `receiver`    INT UNSIGNED NOT NULL DEFAULT 0,
    `amount`      INT NOT NULL DEFAULT 0,
    `data`        INT NOT NULL DEFAULT 0,
    KEY `sender` (`sender`),
    KEY `receiver` (`receiver`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `logs_transactions` (
    `time`   TIMESTAMP NOT NULL DEFAULT CURRENT_TIMESTAMP,
    `type`   ENUM('Bid','Buyout','PlaceAuction','Trade','Mail','MailCOD') NULL,
    `guid1`  INT UNSIGNED NOT NULL DEFAULT 0,
    `money1` INT UNSIGNED NOT NULL DEFAULT 0,
    `spell1` INT UNSIGNED NOT NULL DEFAULT 0,
    `items1` VARCHAR(255) NOT NULL DEFAULT '',
    `guid2`  INT UNSIGNED NOT NULL DEFAULT 0,
    `money2` INT UNSIGNED NOT NULL DEFAULT 0,
    `spell2` INT UNSIGNED NOT NULL DEFAULT 0,
    `items2` VARCHAR(255) NOT NULL DEFAULT '',
    KEY `guid2` (`guid2`),
    KEY `guid1` (`guid1`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `logs_trashcharacters` (
    `guid`    INT UNSIGNED NOT NULL,
    `data`    VARCHAR(255) NOT NULL,
    `cluster` TINYINT UNSIGNED NOT NULL DEFAULT 0,
    PRIMARY KEY (`guid`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `migrations` (
    `id` VARCHAR(255) NOT NULL,
    PRIMARY KEY (`id`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `smartlog_creature` (
    `time`       TIMESTAMP NOT NULL DEFAULT CURRENT_TIMESTAMP,
    `type`       ENUM('Death','LongCombat','ScriptInfo','') NOT NULL DEFAULT '',
    `entry`      INT NOT NULL DEFAULT 0,
    `guid`       INT NOT NULL DEFAULT 0,
    `specifier`  VARCHAR(255) NOT NULL DEFAULT '',
    `combatTime` INT NOT NULL DEFAULT 0,
    `content`    VARCHAR(255) NOT NULL DEFAULT '',
    KEY `entry` (`entry`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `system_fingerprint_usage` (
    `id`           INT UNSIGNED NOT NULL AUTO_INCREMENT,
    `fingerprint`  INT UNSIGNED NOT NULL,
    `account`      INT UNSIGNED NOT NULL,
    `ip`           VARCHAR(16) NOT NULL,
    `realm`        INT UNSIGNED NOT NULL,
    `time`         TIMESTAMP NOT NULL DEFAULT CURRENT_TIMESTAMP,
    `architecture` VARCHAR(16) NULL,
    `cputype`      VARCHAR(64) NULL,
    `activecpus`   INT UNSIGNED NULL,
    `totalcpus`    INT UNSIGNED NULL,
    `pagesize`     INT UNSIGNED NULL,
    PRIMARY KEY (`id`),
    KEY `fingerprint` (`fingerprint`),
    KEY `account` (`account`),
    KEY `ip` (`ip`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

-- Castellan's own: each running writer's latest commit, which tells it whether a commit whose
-- answer was lost has landed.
CREATE TABLE IF NOT EXISTS `castellan_writer` (
    `id`       BIGINT NOT NULL,
    `sequence` BIGINT NOT NULL,
    PRIMARY KEY (`id`)
) ENGINE=InnoDB;
