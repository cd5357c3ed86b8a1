-- The world database: game content.
-- Names, types, keys and defaults are those of VMaNGOS, so that its data and its tools fit.

CREATE TABLE IF NOT EXISTS `area_template` (
    `entry`        MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `map_id`       MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `zone_id`      MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `explore_flag` MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `flags`        MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `area_level`   MEDIUMINT NOT NULL DEFAULT 0,
    `name`         VARCHAR(100) NOT NULL DEFAULT '',
    `team`         TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `liquid_type`  TINYINT UNSIGNED NOT NULL DEFAULT 0,
    PRIMARY KEY (`entry`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `areatrigger_bg_entrance` (
    `id`               MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `name`             TEXT NULL,
    `team`             MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `bg_template`      MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `exit_map`         SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `exit_position_x`  FLOAT NOT NULL DEFAULT 0,
    `exit_position_y`  FLOAT NOT NULL DEFAULT 0,
    `exit_position_z`  FLOAT NOT NULL DEFAULT 0,
    `exit_orientation` FLOAT NOT NULL DEFAULT 0,
    PRIMARY KEY (`id`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `areatrigger_involvedrelation` (
    `id`    MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `quest` MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    PRIMARY KEY (`id`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `areatrigger_tavern` (
    `id`        MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `name`      TEXT NULL,
    `patch_min` TINYINT UNSIGNED NOT NULL DEFAULT 0,
    PRIMARY KEY (`id`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `areatrigger_teleport` (
    `id`                 MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `patch`              TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `name`               VARCHAR(64) NOT NULL DEFAULT '',
    `message`            VARCHAR(128) NOT NULL DEFAULT '',
    `required_level`     TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `required_condition` MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `target_map`         SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `target_position_x`  FLOAT NOT NULL DEFAULT 0,
    `target_position_y`  FLOAT NOT NULL DEFAULT 0,
    `target_position_z`  FLOAT NOT NULL DEFAULT 0,
    `target_orientation` FLOAT NOT NULL DEFAULT 0,
    PRIMARY KEY (`id`, `patch`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `areatrigger_template` (
    `id`              SMALLINT UNSIGNED NOT NULL,
    `build`           SMALLINT UNSIGNED NOT NULL,
    `map_id`          SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `x`               FLOAT NOT NULL DEFAULT 0,
    `y`               FLOAT NOT NULL DEFAULT 0,
    `z`               FLOAT NOT NULL DEFAULT 0,
    `radius`          FLOAT NOT NULL DEFAULT 0,
    `box_x`           FLOAT NOT NULL DEFAULT 0,
    `box_y`           FLOAT NOT NULL DEFAULT 0,
    `box_z`           FLOAT NOT NULL DEFAULT 0,
    `box_orientation` FLOAT NOT NULL DEFAULT 0,
    PRIMARY KEY (`id`, `build`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `auctionhousebot` (
    `item`   INT UNSIGNED NOT NULL,
    `stack`  TINYINT UNSIGNED NOT NULL DEFAULT 1,
    `bid`    INT UNSIGNED NOT NULL DEFAULT 1,
    `buyout` INT UNSIGNED NOT NULL DEFAULT 1
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `autobroadcast` (
    `string_id` INT NULL
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `battleground_events` (
    `map`         SMALLINT UNSIGNED NOT NULL,
    `event1`      TINYINT UNSIGNED NOT NULL,
    `event2`      TINYINT UNSIGNED NOT NULL,
    `description` VARCHAR(255) NOT NULL,
    PRIMARY KEY (`map`, `event1`, `event2`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `battleground_template` (
    `id`                      MEDIUMINT UNSIGNED NOT NULL,
    `patch`                   TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `min_players_per_team`    SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `max_players_per_team`    SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `min_level`               TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `max_level`               TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `alliance_win_spell`      SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `alliance_lose_spell`     SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `horde_win_spell`         SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `horde_lose_spell`        SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `alliance_start_location` MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `horde_start_location`    MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `player_loot_id`          MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    PRIMARY KEY (`id`, `patch`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `battlemaster_entry` (
    `entry`       MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `bg_template` MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    PRIMARY KEY (`entry`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `broadcast_text` (
    `entry`        MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `male_text`    LONGTEXT NULL,
    `female_text`  LONGTEXT NULL,
    `chat_type`    TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `sound_id`     SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `language_id`  TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `emote_id1`    SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `emote_id2`    SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `emote_id3`    SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `emote_delay1` MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `emote_delay2` MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `emote_delay3` MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    PRIMARY KEY (`entry`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `cinematic_waypoints` (
    `cinematic`  INT UNSIGNED DEFAULT 0,
    `timer`      INT UNSIGNED DEFAULT 0,
    `position_x` FLOAT NULL,
    `position_y` FLOAT NULL,
    `position_z` FLOAT NULL,
    `comment`    VARCHAR(255) NULL
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `command` (
    `name`     VARCHAR(50) NOT NULL DEFAULT '',
    `security` TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `help`     LONGTEXT NULL,
    `flags`    TINYINT UNSIGNED NOT NULL DEFAULT 0,
    PRIMARY KEY (`name`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `conditions` (
    `condition_entry` MEDIUMINT UNSIGNED NOT NULL AUTO_INCREMENT,
    `type`            TINYINT NOT NULL DEFAULT 0,
    `value1`          INT NOT NULL DEFAULT 0,
    `value2`          INT NOT NULL DEFAULT 0,
    `value3`          INT NOT NULL DEFAULT 0,
    `value4`          INT NOT NULL DEFAULT 0,
    `flags`           TINYINT UNSIGNED NOT NULL DEFAULT 0,
    PRIMARY KEY (`condition_entry`),
    UNIQUE KEY `unique_conditions` (`type`, `value1`, `value2`, `flags`, `value3`, `value4`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `creature` (
    `guid`             INT UNSIGNED NOT NULL AUTO_INCREMENT,
    `id`               MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `id2`              MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `id3`              MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `id4`              MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `id5`              MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `map`              SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `position_x`       FLOAT NOT NULL DEFAULT 0,
    `position_y`       FLOAT NOT NULL DEFAULT 0,
    `position_z`       FLOAT NOT NULL DEFAULT 0,
    `orientation`      FLOAT NOT NULL DEFAULT 0,
    `spawntimesecsmin` INT UNSIGNED NOT NULL DEFAULT 120,
    `spawntimesecsmax` INT UNSIGNED NOT NULL DEFAULT 120,
    `wander_distance`  FLOAT NOT NULL DEFAULT 5,
    `health_percent`   FLOAT NOT NULL DEFAULT 100,
    `mana_percent`     FLOAT UNSIGNED NOT NULL DEFAULT 100,
    `movement_type`    TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `spawn_flags`      INT UNSIGNED NOT NULL DEFAULT 0,
    `visibility_mod`   FLOAT DEFAULT 0,
    `patch_min`        TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `patch_max`        TINYINT UNSIGNED NOT NULL DEFAULT 10,
    PRIMARY KEY (`guid`),
    KEY `idx_map` (`map`),
    KEY `idx_id` (`id`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `creature_addon` (
    `guid`             INT UNSIGNED NOT NULL DEFAULT 0,
    `patch`            TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `display_id`       SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `mount_display_id` SMALLINT NOT NULL DEFAULT -1,
    `equipment_id`     INT NOT NULL DEFAULT -1,
    `stand_state`      TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `sheath_state`     TINYINT UNSIGNED NOT NULL DEFAULT 1,
    `emote_state`      SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `auras`            TEXT NULL,
    PRIMARY KEY (`guid`, `patch`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `creature_ai_events` (
    `id`                       INT UNSIGNED NOT NULL AUTO_INCREMENT,
    `creature_id`              INT UNSIGNED NOT NULL DEFAULT 0,
    `condition_id`             MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `event_type`               TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `event_inverse_phase_mask` INT NOT NULL DEFAULT 0,
    `event_chance`             TINYINT UNSIGNED NOT NULL DEFAULT 100,
    `event_flags`              INT UNSIGNED NOT NULL DEFAULT 0,
    `event_param1`             INT NOT NULL DEFAULT 0,
    `event_param2`             INT NOT NULL DEFAULT 0,
    `event_param3`             INT NOT NULL DEFAULT 0,
    `event_param4`             INT NOT NULL DEFAULT 0,
    `action1_script`           INT UNSIGNED NOT NULL DEFAULT 0,
    `action2_script`           INT UNSIGNED NOT NULL DEFAULT 0,
    `action3_script`           INT UNSIGNED NOT NULL DEFAULT 0,
    `comment`                  VARCHAR(255) NOT NULL DEFAULT '',
    PRIMARY KEY (`id`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `creature_ai_scripts` (
    `id`            INT UNSIGNED NOT NULL DEFAULT 0,
    `delay`         INT UNSIGNED NOT NULL DEFAULT 0,
    `priority`      TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `command`       TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `datalong`      INT UNSIGNED NOT NULL DEFAULT 0,
    `datalong2`     INT UNSIGNED NOT NULL DEFAULT 0,
    `datalong3`     INT UNSIGNED NOT NULL DEFAULT 0,
    `datalong4`     INT UNSIGNED NOT NULL DEFAULT 0,
    `target_param1` INT UNSIGNED NOT NULL DEFAULT 0,
    `target_param2` INT UNSIGNED NOT NULL DEFAULT 0,
    `target_type`   TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `data_flags`    TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `dataint`       INT NOT NULL DEFAULT 0,
    `dataint2`      INT NOT NULL DEFAULT 0,
    `dataint3`      INT NOT NULL DEFAULT 0,
    `dataint4`      INT NOT NULL DEFAULT 0,
    `x`             FLOAT NOT NULL DEFAULT 0,
    `y`             FLOAT NOT NULL DEFAULT 0,
    `z`             FLOAT NOT NULL DEFAULT 0,
    `o`             FLOAT NOT NULL DEFAULT 0,
    `condition_id`  MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `comments`      VARCHAR(255) NOT NULL
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `creature_battleground` (
    `guid`   INT UNSIGNED NOT NULL,
    `event1` TINYINT UNSIGNED NOT NULL,
    `event2` TINYINT UNSIGNED NOT NULL,
    PRIMARY KEY (`guid`, `event1`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `creature_classlevelstats` (
    `class`               TINYINT UNSIGNED NOT NULL,
    `level`               TINYINT UNSIGNED NOT NULL,
    `melee_damage`        FLOAT NOT NULL DEFAULT 0,
    `ranged_damage`       FLOAT NOT NULL DEFAULT 0,
    `attack_power`        INT NOT NULL DEFAULT 0,
    `ranged_attack_power` INT NOT NULL DEFAULT 0,
    `health`              INT NOT NULL DEFAULT 0,
    `base_health`         INT NOT NULL DEFAULT 0,
    `mana`                INT NOT NULL DEFAULT 0,
    `base_mana`           INT NOT NULL DEFAULT 0,
    `strength`            INT NOT NULL DEFAULT 0,
    `agility`             INT NOT NULL DEFAULT 0,
    `stamina`             INT NOT NULL DEFAULT 0,
    `intellect`           INT NOT NULL DEFAULT 0,
    `spirit`              INT NOT NULL DEFAULT 0,
    `armor`               INT NOT NULL DEFAULT 0,
    PRIMARY KEY (`class`, `level`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `creature_display_info_addon` (
    `display_id`              MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `build`                   SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `bounding_radius`         FLOAT NOT NULL DEFAULT 0,
    `combat_reach`            FLOAT NOT NULL DEFAULT 0,
    `speed_walk`              FLOAT NOT NULL DEFAULT 1,
    `speed_run`               FLOAT NOT NULL DEFAULT 1.14286,
    `gender`                  TINYINT UNSIGNED NOT NULL DEFAULT 2,
    `display_id_other_gender` MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    PRIMARY KEY (`display_id`, `build`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `creature_equip_template` (
    `entry`       MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `probability` MEDIUMINT UNSIGNED NOT NULL DEFAULT 1,
    `item1`       MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `item2`       MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `item3`       MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `patch_min`   TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `patch_max`   TINYINT UNSIGNED NOT NULL DEFAULT 10,
    PRIMARY KEY (`entry`, `item1`, `item2`, `item3`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `creature_groups` (
    `leader_guid` INT UNSIGNED NOT NULL,
    `member_guid` INT UNSIGNED NOT NULL,
    `dist`        FLOAT UNSIGNED NOT NULL,
    `angle`       FLOAT UNSIGNED NOT NULL,
    `flags`       INT UNSIGNED NOT NULL,
    PRIMARY KEY (`member_guid`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `creature_groups_entry_limit` (
    `leader_guid` INT UNSIGNED NOT NULL,
    `creature_id` INT UNSIGNED NOT NULL,
    `min_count`   INT UNSIGNED NOT NULL DEFAULT 0,
    `max_count`   INT UNSIGNED NOT NULL DEFAULT 1,
    PRIMARY KEY (`leader_guid`, `creature_id`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `creature_involvedrelation` (
    `id`        MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `quest`     MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `patch_min` TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `patch_max` TINYINT UNSIGNED NOT NULL DEFAULT 10,
    PRIMARY KEY (`id`, `quest`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `creature_linking` (
    `guid`        INT UNSIGNED NOT NULL,
    `master_guid` INT UNSIGNED NOT NULL,
    `flag`        MEDIUMINT UNSIGNED NOT NULL,
    PRIMARY KEY (`guid`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `creature_linking_template` (
    `entry`        MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `map`          SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `master_entry` MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `flag`         MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `search_range` MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    PRIMARY KEY (`entry`, `map`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `creature_loot_template` (
    `entry`               MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `item`                MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `ChanceOrQuestChance` FLOAT NOT NULL DEFAULT 100,
    `groupid`             TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `mincountOrRef`       MEDIUMINT NOT NULL DEFAULT 1,
    `maxcount`            TINYINT UNSIGNED NOT NULL DEFAULT 1,
    `condition_id`        MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `patch_min`           TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `patch_max`           TINYINT UNSIGNED NOT NULL DEFAULT 10,
    PRIMARY KEY (`entry`, `item`, `groupid`, `patch_min`, `patch_max`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `creature_movement` (
    `id`              INT UNSIGNED NOT NULL,
    `point`           MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `position_x`      FLOAT NOT NULL DEFAULT 0,
    `position_y`      FLOAT NOT NULL DEFAULT 0,
    `position_z`      FLOAT NOT NULL DEFAULT 0,
    `orientation`     FLOAT NOT NULL DEFAULT 0,
    `waittime`        INT UNSIGNED NOT NULL DEFAULT 0,
    `wander_distance` FLOAT UNSIGNED NOT NULL DEFAULT 0,
    `script_id`       MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `path_id`         INT UNSIGNED NOT NULL DEFAULT 0,
    PRIMARY KEY (`id`, `point`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `creature_movement_scripts` (
    `id`            INT UNSIGNED NOT NULL DEFAULT 0,
    `delay`         INT UNSIGNED NOT NULL DEFAULT 0,
    `priority`      TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `command`       TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `datalong`      INT UNSIGNED NOT NULL DEFAULT 0,
    `datalong2`     INT UNSIGNED NOT NULL DEFAULT 0,
    `datalong3`     INT UNSIGNED NOT NULL DEFAULT 0,
    `datalong4`     INT UNSIGNED NOT NULL DEFAULT 0,
    `target_param1` INT UNSIGNED NOT NULL DEFAULT 0,
    `target_param2` INT UNSIGNED NOT NULL DEFAULT 0,
    `target_type`   TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `data_flags`    TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `dataint`       INT NOT NULL DEFAULT 0,
    `dataint2`      INT NOT NULL DEFAULT 0,
    `dataint3`      INT NOT NULL DEFAULT 0,
    `dataint4`      INT NOT NULL DEFAULT 0,
    `x`             FLOAT NOT NULL DEFAULT 0,
    `y`             FLOAT NOT NULL DEFAULT 0,
    `z`             FLOAT NOT NULL DEFAULT 0,
    `o`             FLOAT NOT NULL DEFAULT 0,
    `condition_id`  MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `comments`      VARCHAR(255) NOT NULL
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `creature_movement_special` (
    `id`              INT UNSIGNED NOT NULL,
    `point`           MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `position_x`      FLOAT NOT NULL DEFAULT 0,
    `position_y`      FLOAT NOT NULL DEFAULT 0,
    `position_z`      FLOAT NOT NULL DEFAULT 0,
    `orientation`     FLOAT NOT NULL DEFAULT 0,
    `waittime`        INT UNSIGNED NOT NULL DEFAULT 0,
    `wander_distance` FLOAT UNSIGNED NOT NULL DEFAULT 0,
    `script_id`       MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `path_id`         INT UNSIGNED NOT NULL DEFAULT 0,
    PRIMARY KEY (`id`, `point`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `creature_movement_template` (
    `entry`           MEDIUMINT UNSIGNED NOT NULL,
    `point`           MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `position_x`      FLOAT NOT NULL DEFAULT 0,
    `position_y`      FLOAT NOT NULL DEFAULT 0,
    `position_z`      FLOAT NOT NULL DEFAULT 0,
    `orientation`     FLOAT NOT NULL DEFAULT 0,
    `waittime`        INT UNSIGNED NOT NULL DEFAULT 0,
    `wander_distance` FLOAT UNSIGNED NOT NULL DEFAULT 0,
    `script_id`       MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `path_id`         INT UNSIGNED NOT NULL DEFAULT 0,
    PRIMARY KEY (`entry`, `point`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `creature_onkill_reputation` (
    `creature_id`          MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `patch`                TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `RewOnKillRepFaction1` SMALLINT NOT NULL DEFAULT 0,
    `RewOnKillRepFaction2` SMALLINT NOT NULL DEFAULT 0,
    `MaxStanding1`         TINYINT NOT NULL DEFAULT 0,
    `IsTeamAward1`         TINYINT NOT NULL DEFAULT 0,
    `RewOnKillRepValue1`   MEDIUMINT NOT NULL DEFAULT 0,
    `MaxStanding2`         TINYINT NOT NULL DEFAULT 0,
    `IsTeamAward2`         TINYINT NOT NULL DEFAULT 0,
    `RewOnKillRepValue2`   MEDIUMINT NOT NULL DEFAULT 0,
    `TeamDependent`        TINYINT UNSIGNED NOT NULL DEFAULT 0,
    PRIMARY KEY (`creature_id`, `patch`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `creature_questrelation` (
    `id`        MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `quest`     MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `patch_min` TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `patch_max` TINYINT UNSIGNED NOT NULL DEFAULT 10,
    PRIMARY KEY (`id`, `quest`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `creature_spells` (
    `entry`             INT UNSIGNED NOT NULL DEFAULT 0,
    `name`              VARCHAR(255) NOT NULL DEFAULT '',
    `spellId_1`         SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `probability_1`     TINYINT UNSIGNED NOT NULL DEFAULT 100,
    `castTarget_1`      TINYINT UNSIGNED NOT NULL DEFAULT 1,
    `targetParam1_1`    SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `targetParam2_1`    SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `castFlags_1`       SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `delayInitialMin_1` SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `delayInitialMax_1` SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `delayRepeatMin_1`  SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `delayRepeatMax_1`  SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `scriptId_1`        MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `spellId_2`         SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `probability_2`     TINYINT UNSIGNED NOT NULL DEFAULT 100,
    `castTarget_2`      TINYINT UNSIGNED NOT NULL DEFAULT 1,
    `targetParam1_2`    SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `targetParam2_2`    SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `castFlags_2`       SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `delayInitialMin_2` SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `delayInitialMax_2` SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `delayRepeatMin_2`  SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `delayRepeatMax_2`  SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `scriptId_2`        MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `spellId_3`         SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `probability_3`     TINYINT UNSIGNED NOT NULL DEFAULT 100,
    `castTarget_3`      TINYINT UNSIGNED NOT NULL DEFAULT 1,
    `targetParam1_3`    SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `targetParam2_3`    SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `castFlags_3`       SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `delayInitialMin_3` SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `delayInitialMax_3` SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `delayRepeatMin_3`  SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `delayRepeatMax_3`  SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `scriptId_3`        MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `spellId_4`         SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `probability_4`     TINYINT UNSIGNED NOT NULL DEFAULT 100,
    `castTarget_4`      TINYINT UNSIGNED NOT NULL DEFAULT 1,
    `targetParam1_4`    SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `targetParam2_4`    SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `castFlags_4`       SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `delayInitialMin_4` SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `delayInitialMax_4` SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `delayRepeatMin_4`  SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `delayRepeatMax_4`  SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `scriptId_4`        MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `spellId_5`         SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `probability_5`     TINYINT UNSIGNED NOT NULL DEFAULT 100,
    `castTarget_5`      TINYINT UNSIGNED NOT NULL DEFAULT 1,
    `targetParam1_5`    SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `targetParam2_5`    SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `castFlags_5`       SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `delayInitialMin_5` SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `delayInitialMax_5` SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `delayRepeatMin_5`  SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `delayRepeatMax_5`  SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `scriptId_5`        MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `spellId_6`         SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `probability_6`     TINYINT UNSIGNED NOT NULL DEFAULT 100,
    `castTarget_6`      TINYINT UNSIGNED NOT NULL DEFAULT 1,
    `targetParam1_6`    SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `targetParam2_6`    SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `castFlags_6`       SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `delayInitialMin_6` SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `delayInitialMax_6` SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `delayRepeatMin_6`  SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `delayRepeatMax_6`  SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `scriptId_6`        MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `spellId_7`         SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `probability_7`     TINYINT UNSIGNED NOT NULL DEFAULT 100,
    `castTarget_7`      TINYINT UNSIGNED NOT NULL DEFAULT 1,
    `targetParam1_7`    SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `targetParam2_7`    SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `castFlags_7`       SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `delayInitialMin_7` SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `delayInitialMax_7` SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `delayRepeatMin_7`  SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `delayRepeatMax_7`  SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `scriptId_7`        MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `spellId_8`         SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `probability_8`     TINYINT UNSIGNED NOT NULL DEFAULT 100,
    `castTarget_8`      TINYINT UNSIGNED NOT NULL DEFAULT 1,
    `targetParam1_8`    SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `targetParam2_8`    SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `castFlags_8`       SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `delayInitialMin_8` SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `delayInitialMax_8` SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `delayRepeatMin_8`  SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `delayRepeatMax_8`  SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `scriptId_8`        MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    PRIMARY KEY (`entry`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `creature_spells_scripts` (
    `id`            INT UNSIGNED NOT NULL DEFAULT 0,
    `delay`         INT UNSIGNED NOT NULL DEFAULT 0,
    `priority`      TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `command`       TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `datalong`      INT UNSIGNED NOT NULL DEFAULT 0,
    `datalong2`     INT UNSIGNED NOT NULL DEFAULT 0,
    `datalong3`     INT UNSIGNED NOT NULL DEFAULT 0,
    `datalong4`     INT UNSIGNED NOT NULL DEFAULT 0,
    `target_param1` INT UNSIGNED NOT NULL DEFAULT 0,
    `target_param2` INT UNSIGNED NOT NULL DEFAULT 0,
    `target_type`   TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `data_flags`    TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `dataint`       INT NOT NULL DEFAULT 0,
    `dataint2`      INT NOT NULL DEFAULT 0,
    `dataint3`      INT NOT NULL DEFAULT 0,
    `dataint4`      INT NOT NULL DEFAULT 0,
    `x`             FLOAT NOT NULL DEFAULT 0,
    `y`             FLOAT NOT NULL DEFAULT 0,
    `z`             FLOAT NOT NULL DEFAULT 0,
    `o`             FLOAT NOT NULL DEFAULT 0,
    `condition_id`  MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `comments`      VARCHAR(255) NOT NULL
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `creature_template` (
    `entry`                     MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `patch`                     TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `name`                      CHAR(100) NOT NULL DEFAULT '0',
    `subname`                   CHAR(100) NULL,
    `level_min`                 TINYINT UNSIGNED NOT NULL DEFAULT 1,
    `level_max`                 TINYINT UNSIGNED NOT NULL DEFAULT 1,
    `faction`                   SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `npc_flags`                 INT UNSIGNED NOT NULL DEFAULT 0,
    `gossip_menu_id`            MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `display_id1`               MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `display_id2`               MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `display_id3`               MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `display_id4`               MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `display_scale1`            FLOAT NOT NULL DEFAULT 0,
    `display_scale2`            FLOAT NOT NULL DEFAULT 0,
    `display_scale3`            FLOAT NOT NULL DEFAULT 0,
    `display_scale4`            FLOAT NOT NULL DEFAULT 0,
    `display_probability1`      SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `display_probability2`      SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `display_probability3`      SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `display_probability4`      SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `display_total_probability` SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `mount_display_id`          SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `speed_walk`                FLOAT NOT NULL DEFAULT 1,
    `speed_run`                 FLOAT NOT NULL DEFAULT 1.14286,
    `detection_range`           FLOAT NOT NULL DEFAULT 18,
    `call_for_help_range`       FLOAT NOT NULL DEFAULT 5,
    `leash_range`               FLOAT NOT NULL DEFAULT 0,
    `type`                      TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `pet_family`                TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `rank`                      TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `unit_class`                TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `xp_multiplier`             FLOAT NOT NULL DEFAULT 1,
    `health_multiplier`         FLOAT NOT NULL DEFAULT 1,
    `mana_multiplier`           FLOAT NOT NULL DEFAULT 1,
    `armor_multiplier`          FLOAT NOT NULL DEFAULT 1,
    `damage_multiplier`         FLOAT NOT NULL DEFAULT 1,
    `damage_variance`           FLOAT NOT NULL DEFAULT 0.14,
    `damage_school`             TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `base_attack_time`          INT UNSIGNED NOT NULL DEFAULT 2000,
    `ranged_attack_time`        INT UNSIGNED NOT NULL DEFAULT 2000,
    `holy_res`                  SMALLINT NOT NULL DEFAULT 0,
    `fire_res`                  SMALLINT NOT NULL DEFAULT 0,
    `nature_res`                SMALLINT NOT NULL DEFAULT 0,
    `frost_res`                 SMALLINT NOT NULL DEFAULT 0,
    `shadow_res`                SMALLINT NOT NULL DEFAULT 0,
    `arcane_res`                SMALLINT NOT NULL DEFAULT 0,
    `trainer_type`              TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `trainer_spell`             SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `trainer_class`             TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `trainer_race`              TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `loot_id`                   MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `pickpocket_loot_id`        MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `skinning_loot_id`          MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `gold_min`                  MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `gold_max`                  MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `spell_id1`                 SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `spell_id2`                 SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `spell_id3`                 SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `spell_id4`                 SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `spell_list_id`             INT UNSIGNED NOT NULL DEFAULT 0,
    `pet_spell_list_id`         MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `spawn_spell_id`            SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `auras`                     TEXT NULL,
    `ai_name`                   CHAR(64) NOT NULL DEFAULT '',
    `movement_type`             TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `inhabit_type`              TINYINT UNSIGNED NOT NULL DEFAULT 3,
    `civilian`                  TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `racial_leader`             TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `equipment_id`              MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `trainer_id`                MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `vendor_id`                 MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `mechanic_immune_mask`      INT UNSIGNED NOT NULL DEFAULT 0,
    `school_immune_mask`        INT UNSIGNED NOT NULL DEFAULT 0,
    `immunity_flags`            INT UNSIGNED NOT NULL DEFAULT 0,
    `static_flags1`             INT UNSIGNED NOT NULL DEFAULT 0,
    `static_flags2`             INT UNSIGNED NOT NULL DEFAULT 0,
    `flags_extra`               INT UNSIGNED NOT NULL DEFAULT 0,
    `script_name`               CHAR(64) NOT NULL DEFAULT '',
    PRIMARY KEY (`entry`, `patch`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `custom_texts` (
    `entry`           MEDIUMINT NOT NULL,
    `content_default` TEXT NOT NULL,
    `content_loc1`    TEXT NULL,
    `content_loc2`    TEXT NULL,
    `content_loc3`    TEXT NULL,
    `content_loc4`    TEXT NULL,
    `content_loc5`    TEXT NULL,
    `content_loc6`    TEXT NULL,
    `content_loc7`    TEXT NULL,
    `content_loc8`    TEXT NULL,
    `sound`           MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `type`            TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `language`        TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `emote`           SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `comment`         TEXT NULL,
    PRIMARY KEY (`entry`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `disenchant_loot_template` (
    `entry`               MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `item`                MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `ChanceOrQuestChance` FLOAT NOT NULL DEFAULT 100,
    `groupid`             TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `mincountOrRef`       MEDIUMINT NOT NULL DEFAULT 1,
    `maxcount`            TINYINT UNSIGNED NOT NULL DEFAULT 1,
    `condition_id`        MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `patch_min`           TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `patch_max`           TINYINT UNSIGNED NOT NULL DEFAULT 10,
    PRIMARY KEY (`entry`, `item`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `event_scripts` (
    `id`            INT UNSIGNED NOT NULL DEFAULT 0,
    `delay`         INT UNSIGNED NOT NULL DEFAULT 0,
    `priority`      TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `command`       TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `datalong`      INT UNSIGNED NOT NULL DEFAULT 0,
    `datalong2`     INT UNSIGNED NOT NULL DEFAULT 0,
    `datalong3`     INT UNSIGNED NOT NULL DEFAULT 0,
    `datalong4`     INT UNSIGNED NOT NULL DEFAULT 0,
    `target_param1` INT UNSIGNED NOT NULL DEFAULT 0,
    `target_param2` INT UNSIGNED NOT NULL DEFAULT 0,
    `target_type`   TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `data_flags`    TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `dataint`       INT NOT NULL DEFAULT 0,
    `dataint2`      INT NOT NULL DEFAULT 0,
    `dataint3`      INT NOT NULL DEFAULT 0,
    `dataint4`      INT NOT NULL DEFAULT 0,
    `x`             FLOAT NOT NULL DEFAULT 0,
    `y`             FLOAT NOT NULL DEFAULT 0,
    `z`             FLOAT NOT NULL DEFAULT 0,
    `o`             FLOAT NOT NULL DEFAULT 0,
    `condition_id`  MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `comments`      VARCHAR(255) NOT NULL
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `exploration_basexp` (
    `level`  TINYINT NOT NULL DEFAULT 0,
    `basexp` MEDIUMINT NOT NULL DEFAULT 0,
    PRIMARY KEY (`level`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `faction` (
    `id`                   SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `build`                SMALLINT UNSIGNED NOT NULL DEFAULT 5875,
    `reputation_list_id`   MEDIUMINT NOT NULL DEFAULT 0,
    `base_rep_race_mask1`  MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `base_rep_race_mask2`  MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `base_rep_race_mask3`  MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `base_rep_race_mask4`  MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `base_rep_class_mask1` MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `base_rep_class_mask2` MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `base_rep_class_mask3` MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `base_rep_class_mask4` MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `base_rep_value1`      MEDIUMINT NOT NULL DEFAULT 0,
    `base_rep_value2`      MEDIUMINT NOT NULL DEFAULT 0,
    `base_rep_value3`      MEDIUMINT NOT NULL DEFAULT 0,
    `base_rep_value4`      MEDIUMINT NOT NULL DEFAULT 0,
    `reputation_flags1`    MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `reputation_flags2`    MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `reputation_flags3`    MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `reputation_flags4`    MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `team`                 MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `name`                 VARCHAR(256) NOT NULL DEFAULT '',
    `description`          VARCHAR(512) NOT NULL DEFAULT '',
    PRIMARY KEY (`id`, `build`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `faction_template` (
    `id`              SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `build`           SMALLINT UNSIGNED NOT NULL DEFAULT 5875,
    `faction_id`      MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `faction_flags`   MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `our_mask`        MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `friendly_mask`   MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `hostile_mask`    MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `enemy_faction1`  MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `enemy_faction2`  MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `enemy_faction3`  MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `enemy_faction4`  MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `friend_faction1` MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `friend_faction2` MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `friend_faction3` MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `friend_faction4` MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    PRIMARY KEY (`id`, `build`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `fishing_loot_template` (
    `entry`               MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `item`                MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `ChanceOrQuestChance` FLOAT NOT NULL DEFAULT 100,
    `groupid`             TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `mincountOrRef`       MEDIUMINT NOT NULL DEFAULT 1,
    `maxcount`            TINYINT UNSIGNED NOT NULL DEFAULT 1,
    `condition_id`        MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `patch_min`           TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `patch_max`           TINYINT UNSIGNED NOT NULL DEFAULT 10,
    PRIMARY KEY (`entry`, `item`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `forbidden_items` (
    `entry`           MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `patch`           TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `after_or_before` TINYINT UNSIGNED NOT NULL DEFAULT 0,
    PRIMARY KEY (`entry`, `after_or_before`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `game_event` (
    `entry`       MEDIUMINT UNSIGNED NOT NULL,
    `start_time`  TIMESTAMP NULL,
    `end_time`    TIMESTAMP NULL,
    `occurence`   BIGINT UNSIGNED NOT NULL DEFAULT 5184000,
    `length`      BIGINT UNSIGNED NOT NULL DEFAULT 2592000,
    `holiday`     MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `description` VARCHAR(255) NULL,
    `hardcoded`   TINYINT NOT NULL DEFAULT 0,
    `disabled`    TINYINT NOT NULL DEFAULT 0,
    `patch_min`   TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `patch_max`   TINYINT UNSIGNED NOT NULL DEFAULT 10,
    PRIMARY KEY (`entry`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `game_event_creature` (
    `guid`  INT UNSIGNED NOT NULL,
    `event` SMALLINT NOT NULL DEFAULT 0,
    PRIMARY KEY (`guid`, `event`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `game_event_creature_data` (
    `guid`         INT UNSIGNED NOT NULL DEFAULT 0,
    `patch`        TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `entry_id`     MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `display_id`   MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `equipment_id` MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `spell_start`  SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `spell_end`    SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `event`        SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    PRIMARY KEY (`guid`, `event`, `patch`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `game_event_gameobject` (
    `guid`  INT UNSIGNED NOT NULL,
    `event` SMALLINT NOT NULL DEFAULT 0,
    PRIMARY KEY (`guid`, `event`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `game_event_mail` (
    `event`          SMALLINT NOT NULL DEFAULT 0,
    `raceMask`       MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `quest`          MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `mailTemplateId` MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `senderEntry`    MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    PRIMARY KEY (`event`, `raceMask`, `quest`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `game_event_quest` (
    `quest`     MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `event`     SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `patch_min` TINYINT UNSIGNED NOT NULL DEFAULT 0,
    PRIMARY KEY (`quest`, `event`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `game_graveyard_zone` (
    `id`         MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `ghost_zone` MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `faction`    SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `patch_min`  TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `patch_max`  TINYINT UNSIGNED NOT NULL DEFAULT 10,
    PRIMARY KEY (`id`, `ghost_zone`, `patch_max`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `game_tele` (
    `id`          MEDIUMINT UNSIGNED NOT NULL AUTO_INCREMENT,
    `position_x`  FLOAT NOT NULL DEFAULT 0,
    `position_y`  FLOAT NOT NULL DEFAULT 0,
    `position_z`  FLOAT NOT NULL DEFAULT 0,
    `orientation` FLOAT NOT NULL DEFAULT 0,
    `map`         SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `name`        VARCHAR(100) NOT NULL DEFAULT '',
    PRIMARY KEY (`id`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `game_weather` (
    `zone`                MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `spring_rain_chance`  TINYINT UNSIGNED NOT NULL DEFAULT 25,
    `spring_snow_chance`  TINYINT UNSIGNED NOT NULL DEFAULT 25,
    `spring_storm_chance` TINYINT UNSIGNED NOT NULL DEFAULT 25,
    `summer_rain_chance`  TINYINT UNSIGNED NOT NULL DEFAULT 25,
    `summer_snow_chance`  TINYINT UNSIGNED NOT NULL DEFAULT 25,
    `summer_storm_chance` TINYINT UNSIGNED NOT NULL DEFAULT 25,
    `fall_rain_chance`    TINYINT UNSIGNED NOT NULL DEFAULT 25,
    `fall_snow_chance`    TINYINT UNSIGNED NOT NULL DEFAULT 25,
    `fall_storm_chance`   TINYINT UNSIGNED NOT NULL DEFAULT 25,
    `winter_rain_chance`  TINYINT UNSIGNED NOT NULL DEFAULT 25,
    `winter_snow_chance`  TINYINT UNSIGNED NOT NULL DEFAULT 25,
    `winter_storm_chance` TINYINT UNSIGNED NOT NULL DEFAULT 25,
    PRIMARY KEY (`zone`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `gameobject` (
    `guid`             INT UNSIGNED NOT NULL AUTO_INCREMENT,
    `id`               MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `map`              SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `position_x`       FLOAT NOT NULL DEFAULT 0,
    `position_y`       FLOAT NOT NULL DEFAULT 0,
    `position_z`       FLOAT NOT NULL DEFAULT 0,
    `orientation`      FLOAT NOT NULL DEFAULT 0,
    `rotation0`        FLOAT NOT NULL DEFAULT 0,
    `rotation1`        FLOAT NOT NULL DEFAULT 0,
    `rotation2`        FLOAT NOT NULL DEFAULT 0,
    `rotation3`        FLOAT NOT NULL DEFAULT 0,
    `spawntimesecsmin` INT NOT NULL DEFAULT 0,
    `spawntimesecsmax` INT NOT NULL DEFAULT 0,
    `animprogress`     TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `state`            TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `spawn_flags`      INT UNSIGNED NOT NULL DEFAULT 0,
    `visibility_mod`   FLOAT DEFAULT 0,
    `patch_min`        TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `patch_max`        TINYINT UNSIGNED NOT NULL DEFAULT 10,
    PRIMARY KEY (`guid`),
    KEY `idx_map` (`map`),
    KEY `idx_id` (`id`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `gameobject_battleground` (
    `guid`   INT UNSIGNED NOT NULL,
    `event1` TINYINT UNSIGNED NOT NULL,
    `event2` TINYINT UNSIGNED NOT NULL,
    PRIMARY KEY (`guid`, `event1`, `event2`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `gameobject_display_info_addon` (
    `display_id` INT NOT NULL DEFAULT 0,
    `min_x`      FLOAT NOT NULL DEFAULT 0,
    `min_y`      FLOAT NOT NULL DEFAULT 0,
    `min_z`      FLOAT NOT NULL DEFAULT 0,
    `max_x`      FLOAT NOT NULL DEFAULT 0,
    `max_y`      FLOAT NOT NULL DEFAULT 0,
    `max_z`      FLOAT NOT NULL DEFAULT 0,
    PRIMARY KEY (`display_id`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `gameobject_involvedrelation` (
    `id`        MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `quest`     MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `patch_min` TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `patch_max` TINYINT UNSIGNED NOT NULL DEFAULT 10,
    PRIMARY KEY (`id`, `quest`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `gameobject_loot_template` (
    `entry`               MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `item`                MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `ChanceOrQuestChance` FLOAT NOT NULL DEFAULT 100,
    `groupid`             TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `mincountOrRef`       MEDIUMINT NOT NULL DEFAULT 1,
    `maxcount`            TINYINT UNSIGNED NOT NULL DEFAULT 1,
    `condition_id`        MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `patch_min`           TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `patch_max`           TINYINT UNSIGNED NOT NULL DEFAULT 10,
    PRIMARY KEY (`entry`, `item`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `gameobject_questrelation` (
    `id`        MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `quest`     MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `patch_min` TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `patch_max` TINYINT UNSIGNED NOT NULL DEFAULT 10,
    PRIMARY KEY (`id`, `quest`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `gameobject_requirement` (
    `guid`    INT UNSIGNED NOT NULL AUTO_INCREMENT,
    `reqType` INT UNSIGNED NOT NULL DEFAULT 0,
    `reqGuid` INT UNSIGNED NOT NULL DEFAULT 0,
    PRIMARY KEY (`guid`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `gameobject_scripts` (
    `id`            INT UNSIGNED NOT NULL DEFAULT 0,
    `delay`         INT UNSIGNED NOT NULL DEFAULT 0,
    `priority`      TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `command`       TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `datalong`      INT UNSIGNED NOT NULL DEFAULT 0,
    `datalong2`     INT UNSIGNED NOT NULL DEFAULT 0,
    `datalong3`     INT UNSIGNED NOT NULL DEFAULT 0,
    `datalong4`     INT UNSIGNED NOT NULL DEFAULT 0,
    `target_param1` INT UNSIGNED NOT NULL DEFAULT 0,
    `target_param2` INT UNSIGNED NOT NULL DEFAULT 0,
    `target_type`   TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `data_flags`    TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `dataint`       INT NOT NULL DEFAULT 0,
    `dataint2`      INT NOT NULL DEFAULT 0,
    `dataint3`      INT NOT NULL DEFAULT 0,
    `dataint4`      INT NOT NULL DEFAULT 0,
    `x`             FLOAT NOT NULL DEFAULT 0,
    `y`             FLOAT NOT NULL DEFAULT 0,
    `z`             FLOAT NOT NULL DEFAULT 0,
    `o`             FLOAT NOT NULL DEFAULT 0,
    `condition_id`  MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `comments`      VARCHAR(255) NOT NULL
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `gameobject_template` (
    `entry`       MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `patch`       TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `type`        TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `displayId`   MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `name`        VARCHAR(100) NOT NULL DEFAULT '',
    `faction`     SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `flags`       INT UNSIGNED NOT NULL DEFAULT 0,
    `size`        FLOAT NOT NULL DEFAULT 1,
    `data0`       INT UNSIGNED NOT NULL DEFAULT 0,
    `data1`       INT NOT NULL DEFAULT 0,
    `data2`       INT UNSIGNED NOT NULL DEFAULT 0,
    `data3`       INT UNSIGNED NOT NULL DEFAULT 0,
    `data4`       INT UNSIGNED NOT NULL DEFAULT 0,
    `data5`       INT UNSIGNED NOT NULL DEFAULT 0,
    `data6`       INT NOT NULL DEFAULT 0,
    `data7`       INT UNSIGNED NOT NULL DEFAULT 0,
    `data8`       INT UNSIGNED NOT NULL DEFAULT 0,
    `data9`       INT UNSIGNED NOT NULL DEFAULT 0,
    `data10`      INT UNSIGNED NOT NULL DEFAULT 0,
    `data11`      INT UNSIGNED NOT NULL DEFAULT 0,
    `data12`      INT UNSIGNED NOT NULL DEFAULT 0,
    `data13`      INT UNSIGNED NOT NULL DEFAULT 0,
    `data14`      INT UNSIGNED NOT NULL DEFAULT 0,
    `data15`      INT UNSIGNED NOT NULL DEFAULT 0,
    `data16`      INT UNSIGNED NOT NULL DEFAULT 0,
    `data17`      INT UNSIGNED NOT NULL DEFAULT 0,
    `data18`      INT UNSIGNED NOT NULL DEFAULT 0,
    `data19`      INT UNSIGNED NOT NULL DEFAULT 0,
    `data20`      INT UNSIGNED NOT NULL DEFAULT 0,
    `data21`      INT UNSIGNED NOT NULL DEFAULT 0,
    `data22`      INT UNSIGNED NOT NULL DEFAULT 0,
    `data23`      INT UNSIGNED NOT NULL DEFAULT 0,
    `mingold`     MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `maxgold`     MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `script_name` VARCHAR(64) NOT NULL DEFAULT '',
    PRIMARY KEY (`entry`, `patch`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `generic_scripts` (
    `id`            INT UNSIGNED NOT NULL DEFAULT 0,
    `delay`         INT UNSIGNED NOT NULL DEFAULT 0,
    `priority`      TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `command`       TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `datalong`      INT UNSIGNED NOT NULL DEFAULT 0,
    `datalong2`     INT UNSIGNED NOT NULL DEFAULT 0,
    `datalong3`     INT UNSIGNED NOT NULL DEFAULT 0,
    `datalong4`     INT UNSIGNED NOT NULL DEFAULT 0,
    `target_param1` INT UNSIGNED NOT NULL DEFAULT 0,
    `target_param2` INT UNSIGNED NOT NULL DEFAULT 0,
    `target_type`   TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `data_flags`    TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `dataint`       INT NOT NULL DEFAULT 0,
    `dataint2`      INT NOT NULL DEFAULT 0,
    `dataint3`      INT NOT NULL DEFAULT 0,
    `dataint4`      INT NOT NULL DEFAULT 0,
    `x`             FLOAT NOT NULL DEFAULT 0,
    `y`             FLOAT NOT NULL DEFAULT 0,
    `z`             FLOAT NOT NULL DEFAULT 0,
    `o`             FLOAT NOT NULL DEFAULT 0,
    `condition_id`  MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `comments`      VARCHAR(255) NOT NULL
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `gossip_menu` (
    `entry`        SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `text_id`      MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `script_id`    MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `condition_id` MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    PRIMARY KEY (`entry`, `text_id`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `gossip_menu_option` (
    `menu_id`               SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `id`                    SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `option_icon`           MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `option_text`           TEXT NULL,
    `option_broadcast_text` MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `option_id`             TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `npc_option_npcflag`    INT UNSIGNED NOT NULL DEFAULT 0,
    `action_menu_id`        MEDIUMINT NOT NULL DEFAULT 0,
    `action_poi_id`         MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `action_script_id`      MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `box_coded`             TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `box_money`             INT UNSIGNED NOT NULL DEFAULT 0,
    `box_text`              TEXT NULL,
    `box_broadcast_text`    MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `condition_id`          MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    PRIMARY KEY (`menu_id`, `id`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `gossip_scripts` (
    `id`            INT UNSIGNED NOT NULL DEFAULT 0,
    `delay`         INT UNSIGNED NOT NULL DEFAULT 0,
    `priority`      TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `command`       TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `datalong`      INT UNSIGNED NOT NULL DEFAULT 0,
    `datalong2`     INT UNSIGNED NOT NULL DEFAULT 0,
    `datalong3`     INT UNSIGNED NOT NULL DEFAULT 0,
    `datalong4`     INT UNSIGNED NOT NULL DEFAULT 0,
    `target_param1` INT UNSIGNED NOT NULL DEFAULT 0,
    `target_param2` INT UNSIGNED NOT NULL DEFAULT 0,
    `target_type`   TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `data_flags`    TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `dataint`       INT NOT NULL DEFAULT 0,
    `dataint2`      INT NOT NULL DEFAULT 0,
    `dataint3`      INT NOT NULL DEFAULT 0,
    `dataint4`      INT NOT NULL DEFAULT 0,
    `x`             FLOAT NOT NULL DEFAULT 0,
    `y`             FLOAT NOT NULL DEFAULT 0,
    `z`             FLOAT NOT NULL DEFAULT 0,
    `o`             FLOAT NOT NULL DEFAULT 0,
    `condition_id`  MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `comments`      VARCHAR(255) NOT NULL
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `instance_buff_removal` (
    `map_id`   INT UNSIGNED NOT NULL,
    `spell_id` SMALLINT UNSIGNED NOT NULL,
    `enabled`  TINYINT NOT NULL,
    `flags`    INT NOT NULL,
    `comment`  VARCHAR(256) NOT NULL,
    PRIMARY KEY (`map_id`, `spell_id`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `item_display_info` (
    `ID`   INT NOT NULL,
    `icon` VARCHAR(255) NULL
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `item_enchantment_template` (
    `entry`     MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `ench`      MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `chance`    FLOAT UNSIGNED NOT NULL DEFAULT 0,
    `patch_min` TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `patch_max` TINYINT UNSIGNED NOT NULL DEFAULT 10,
    PRIMARY KEY (`entry`, `ench`, `patch_min`, `patch_max`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `item_loot_template` (
    `entry`               MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `item`                MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `ChanceOrQuestChance` FLOAT NOT NULL DEFAULT 100,
    `groupid`             TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `mincountOrRef`       MEDIUMINT NOT NULL DEFAULT 1,
    `maxcount`            TINYINT UNSIGNED NOT NULL DEFAULT 1,
    `condition_id`        MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `patch_min`           TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `patch_max`           TINYINT UNSIGNED NOT NULL DEFAULT 10,
    PRIMARY KEY (`entry`, `item`, `patch_min`, `patch_max`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `item_required_target` (
    `entry`        MEDIUMINT UNSIGNED NOT NULL,
    `type`         TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `target_entry` MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    UNIQUE KEY `entry_type_target` (`entry`, `type`, `target_entry`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `item_template` (
    `entry`                       MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `patch`                       TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `class`                       TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `subclass`                    TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `name`                        VARCHAR(255) NOT NULL DEFAULT '',
    `description`                 VARCHAR(255) NOT NULL DEFAULT '',
    `display_id`                  MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `quality`                     TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `flags`                       INT UNSIGNED NOT NULL DEFAULT 0,
    `buy_count`                   TINYINT UNSIGNED NOT NULL DEFAULT 1,
    `buy_price`                   INT UNSIGNED NOT NULL DEFAULT 0,
    `sell_price`                  INT UNSIGNED NOT NULL DEFAULT 0,
    `inventory_type`              TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `allowable_class`             MEDIUMINT NOT NULL DEFAULT -1,
    `allowable_race`              MEDIUMINT NOT NULL DEFAULT -1,
    `item_level`                  TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `required_level`              TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `required_skill`              SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `required_skill_rank`         SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `required_spell`              SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `required_honor_rank`         MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `required_city_rank`          MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `required_reputation_faction` SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `required_reputation_rank`    SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `max_count`                   SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `stackable`                   SMALLINT UNSIGNED NOT NULL DEFAULT 1,
    `container_slots`             TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `stat_type1`                  TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `stat_value1`                 SMALLINT NOT NULL DEFAULT 0,
    `stat_type2`                  TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `stat_value2`                 SMALLINT NOT NULL DEFAULT 0,
    `stat_type3`                  TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `stat_value3`                 SMALLINT NOT NULL DEFAULT 0,
    `stat_type4`                  TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `stat_value4`                 SMALLINT NOT NULL DEFAULT 0,
    `stat_type5`                  TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `stat_value5`                 SMALLINT NOT NULL DEFAULT 0,
    `stat_type6`                  TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `stat_value6`                 SMALLINT NOT NULL DEFAULT 0,
    `stat_type7`                  TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `stat_value7`                 SMALLINT NOT NULL DEFAULT 0,
    `stat_type8`                  TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `stat_value8`                 SMALLINT NOT NULL DEFAULT 0,
    `stat_type9`                  TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `stat_value9`                 SMALLINT NOT NULL DEFAULT 0,
    `stat_type10`                 TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `stat_value10`                SMALLINT NOT NULL DEFAULT 0,
    `delay`                       SMALLINT UNSIGNED NOT NULL DEFAULT 1000,
    `range_mod`                   FLOAT NOT NULL DEFAULT 0,
    `ammo_type`                   TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `dmg_min1`                    FLOAT NOT NULL DEFAULT 0,
    `dmg_max1`                    FLOAT NOT NULL DEFAULT 0,
    `dmg_type1`                   TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `dmg_min2`                    FLOAT NOT NULL DEFAULT 0,
    `dmg_max2`                    FLOAT NOT NULL DEFAULT 0,
    `dmg_type2`                   TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `dmg_min3`                    FLOAT NOT NULL DEFAULT 0,
    `dmg_max3`                    FLOAT NOT NULL DEFAULT 0,
    `dmg_type3`                   TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `dmg_min4`                    FLOAT NOT NULL DEFAULT 0,
    `dmg_max4`                    FLOAT NOT NULL DEFAULT 0,
    `dmg_type4`                   TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `dmg_min5`                    FLOAT NOT NULL DEFAULT 0,
    `dmg_max5`                    FLOAT NOT NULL DEFAULT 0,
    `dmg_type5`                   TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `block`                       MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `armor`                       SMALLINT NOT NULL DEFAULT 0,
    `holy_res`                    SMALLINT NOT NULL DEFAULT 0,
    `fire_res`                    SMALLINT NOT NULL DEFAULT 0,
    `nature_res`                  SMALLINT NOT NULL DEFAULT 0,
    `frost_res`                   SMALLINT NOT NULL DEFAULT 0,
    `shadow_res`                  SMALLINT NOT NULL DEFAULT 0,
    `arcane_res`                  SMALLINT NOT NULL DEFAULT 0,
    `spellid_1`                   SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `spelltrigger_1`              TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `spellcharges_1`              TINYINT NOT NULL DEFAULT 0,
    `spellppmrate_1`              FLOAT NOT NULL DEFAULT 0,
    `spellcooldown_1`             INT NOT NULL DEFAULT -1,
    `spellcategory_1`             SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `spellcategorycooldown_1`     INT NOT NULL DEFAULT -1,
    `spellid_2`                   SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `spelltrigger_2`              TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `spellcharges_2`              TINYINT NOT NULL DEFAULT 0,
    `spellppmrate_2`              FLOAT NOT NULL DEFAULT 0,
    `spellcooldown_2`             INT NOT NULL DEFAULT -1,
    `spellcategory_2`             SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `spellcategorycooldown_2`     INT NOT NULL DEFAULT -1,
    `spellid_3`                   SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `spelltrigger_3`              TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `spellcharges_3`              TINYINT NOT NULL DEFAULT 0,
    `spellppmrate_3`              FLOAT NOT NULL DEFAULT 0,
    `spellcooldown_3`             INT NOT NULL DEFAULT -1,
    `spellcategory_3`             SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `spellcategorycooldown_3`     INT NOT NULL DEFAULT -1,
    `spellid_4`                   SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `spelltrigger_4`              TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `spellcharges_4`              TINYINT NOT NULL DEFAULT 0,
    `spellppmrate_4`              FLOAT NOT NULL DEFAULT 0,
    `spellcooldown_4`             INT NOT NULL DEFAULT -1,
    `spellcategory_4`             SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `spellcategorycooldown_4`     INT NOT NULL DEFAULT -1,
    `spellid_5`                   SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `spelltrigger_5`              TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `spellcharges_5`              TINYINT NOT NULL DEFAULT 0,
    `spellppmrate_5`              FLOAT NOT NULL DEFAULT 0,
    `spellcooldown_5`             INT NOT NULL DEFAULT -1,
    `spellcategory_5`             SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `spellcategorycooldown_5`     INT NOT NULL DEFAULT -1,
    `bonding`                     TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `page_text`                   MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `page_language`               TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `page_material`               TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `start_quest`                 MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `lock_id`                     MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `material`                    TINYINT NOT NULL DEFAULT 0,
    `sheath`                      TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `random_property`             MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `set_id`                      MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `max_durability`              SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `area_bound`                  MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `map_bound`                   SMALLINT NOT NULL DEFAULT 0,
    `duration`                    INT UNSIGNED NOT NULL DEFAULT 0,
    `bag_family`                  MEDIUMINT NOT NULL DEFAULT 0,
    `disenchant_id`               MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `food_type`                   TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `min_money_loot`              INT UNSIGNED NOT NULL DEFAULT 0,
    `max_money_loot`              INT UNSIGNED NOT NULL DEFAULT 0,
    `wrapped_gift`                MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `extra_flags`                 TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `other_team_entry`            INT UNSIGNED DEFAULT 1,
    PRIMARY KEY (`entry`, `patch`),
    KEY `items_index` (`class`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `locales_area` (
    `Entry`    MEDIUMINT NOT NULL DEFAULT 0,
    `NameLoc1` VARCHAR(100) NOT NULL DEFAULT '',
    `NameLoc2` VARCHAR(100) NOT NULL DEFAULT '',
    `NameLoc3` VARCHAR(100) NOT NULL DEFAULT '',
    `NameLoc4` VARCHAR(100) NOT NULL DEFAULT '',
    `NameLoc5` VARCHAR(100) NOT NULL DEFAULT '',
    `NameLoc6` VARCHAR(100) NOT NULL DEFAULT '',
    `NameLoc7` VARCHAR(100) NOT NULL DEFAULT '',
    `NameLoc8` VARCHAR(100) NOT NULL DEFAULT '',
    PRIMARY KEY (`Entry`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `locales_areatrigger` (
    `entry`        MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `message_loc1` VARCHAR(200) NOT NULL DEFAULT '',
    `message_loc2` VARCHAR(200) NOT NULL DEFAULT '',
    `message_loc3` VARCHAR(200) NOT NULL DEFAULT '',
    `message_loc4` VARCHAR(200) NOT NULL DEFAULT '',
    `message_loc5` VARCHAR(200) NOT NULL DEFAULT '',
    `message_loc6` VARCHAR(200) NOT NULL DEFAULT '',
    `message_loc7` VARCHAR(200) NOT NULL DEFAULT '',
    `message_loc8` VARCHAR(200) NOT NULL DEFAULT '',
    PRIMARY KEY (`entry`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `locales_broadcast_text` (
    `entry`            MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `male_text_loc1`   LONGTEXT NULL,
    `male_text_loc2`   LONGTEXT NULL,
    `male_text_loc3`   LONGTEXT NULL,
    `male_text_loc4`   LONGTEXT NULL,
    `male_text_loc5`   LONGTEXT NULL,
    `male_text_loc6`   LONGTEXT NULL,
    `male_text_loc7`   LONGTEXT NULL,
    `male_text_loc8`   LONGTEXT NULL,
    `female_text_loc1` LONGTEXT NULL,
    `female_text_loc2` LONGTEXT NULL,
    `female_text_loc3` LONGTEXT NULL,
    `female_text_loc4` LONGTEXT NULL,
    `female_text_loc5` LONGTEXT NULL,
    `female_text_loc6` LONGTEXT NULL,
    `female_text_loc7` LONGTEXT NULL,
    `female_text_loc8` LONGTEXT NULL,
    PRIMARY KEY (`entry`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `locales_creature` (
    `entry`        MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `name_loc1`    VARCHAR(100) NOT NULL DEFAULT '',
    `name_loc2`    VARCHAR(100) NOT NULL DEFAULT '',
    `name_loc3`    VARCHAR(100) NOT NULL DEFAULT '',
    `name_loc4`    VARCHAR(100) NOT NULL DEFAULT '',
    `name_loc5`    VARCHAR(100) NOT NULL DEFAULT '',
    `name_loc6`    VARCHAR(100) NOT NULL DEFAULT '',
    `name_loc7`    VARCHAR(100) NOT NULL DEFAULT '',
    `name_loc8`    VARCHAR(100) NOT NULL DEFAULT '',
    `subname_loc1` VARCHAR(100) NULL,
    `subname_loc2` VARCHAR(100) NULL,
    `subname_loc3` VARCHAR(100) NULL,
    `subname_loc4` VARCHAR(100) NULL,
    `subname_loc5` VARCHAR(100) NULL,
    `subname_loc6` VARCHAR(100) NULL,
    `subname_loc7` VARCHAR(100) NULL,
    `subname_loc8` VARCHAR(100) NULL,
    PRIMARY KEY (`entry`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `locales_faction` (
    `entry`            INT UNSIGNED NOT NULL,
    `name_loc1`        VARCHAR(256) NOT NULL DEFAULT '',
    `name_loc2`        VARCHAR(256) NOT NULL DEFAULT '',
    `name_loc3`        VARCHAR(256) NOT NULL DEFAULT '',
    `name_loc4`        VARCHAR(256) NOT NULL DEFAULT '',
    `name_loc5`        VARCHAR(256) NOT NULL DEFAULT '',
    `name_loc6`        VARCHAR(256) NOT NULL DEFAULT '',
    `description_loc1` VARCHAR(512) NOT NULL DEFAULT '',
    `description_loc2` VARCHAR(512) NOT NULL DEFAULT '',
    `description_loc3` VARCHAR(512) NOT NULL DEFAULT '',
    `description_loc4` VARCHAR(512) NOT NULL DEFAULT '',
    `description_loc5` VARCHAR(512) NOT NULL DEFAULT '',
    `description_loc6` VARCHAR(512) NOT NULL DEFAULT '',
    PRIMARY KEY (`entry`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `locales_gameobject` (
    `entry`     MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `name_loc1` VARCHAR(100) NOT NULL DEFAULT '',
    `name_loc2` VARCHAR(100) NOT NULL DEFAULT '',
    `name_loc3` VARCHAR(100) NOT NULL DEFAULT '',
    `name_loc4` VARCHAR(100) NOT NULL DEFAULT '',
    `name_loc5` VARCHAR(100) NOT NULL DEFAULT '',
    `name_loc6` VARCHAR(100) NOT NULL DEFAULT '',
    `name_loc7` VARCHAR(100) NOT NULL DEFAULT '',
    `name_loc8` VARCHAR(100) NOT NULL DEFAULT '',
    PRIMARY KEY (`entry`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `locales_gossip_menu_option` (
    `menu_id`          SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `id`               SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `option_text_loc1` TEXT NULL,
    `option_text_loc2` TEXT NULL,
    `option_text_loc3` TEXT NULL,
    `option_text_loc4` TEXT NULL,
    `option_text_loc5` TEXT NULL,
    `option_text_loc6` TEXT NULL,
    `option_text_loc7` TEXT NULL,
    `option_text_loc8` TEXT NULL,
    `box_text_loc1`    TEXT NULL,
    `box_text_loc2`    TEXT NULL,
    `box_text_loc3`    TEXT NULL,
    `box_text_loc4`    TEXT NULL,
    `box_text_loc5`    TEXT NULL,
    `box_text_loc6`    TEXT NULL,
    `box_text_loc7`    TEXT NULL,
    `box_text_loc8`    TEXT NULL,
    PRIMARY KEY (`menu_id`, `id`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `locales_item` (
    `entry`            MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `name_loc1`        VARCHAR(100) NOT NULL DEFAULT '',
    `name_loc2`        VARCHAR(100) NOT NULL DEFAULT '',
    `name_loc3`        VARCHAR(100) NOT NULL DEFAULT '',
    `name_loc4`        VARCHAR(100) NOT NULL DEFAULT '',
    `name_loc5`        VARCHAR(100) NOT NULL DEFAULT '',
    `name_loc6`        VARCHAR(100) NOT NULL DEFAULT '',
    `name_loc7`        VARCHAR(100) NOT NULL DEFAULT '',
    `name_loc8`        VARCHAR(100) NOT NULL DEFAULT '',
    `description_loc1` VARCHAR(255) NULL,
    `description_loc2` VARCHAR(255) NULL,
    `description_loc3` VARCHAR(255) NULL,
    `description_loc4` VARCHAR(255) NULL,
    `description_loc5` VARCHAR(255) NULL,
    `description_loc6` VARCHAR(255) NULL,
    `description_loc7` VARCHAR(255) NULL,
    `description_loc8` VARCHAR(255) NULL,
    PRIMARY KEY (`entry`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `locales_page_text` (
    `entry`     MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `Text_loc1` LONGTEXT NULL,
    `Text_loc2` LONGTEXT NULL,
    `Text_loc3` LONGTEXT NULL,
    `Text_loc4` LONGTEXT NULL,
    `Text_loc5` LONGTEXT NULL,
    `Text_loc6` LONGTEXT NULL,
    `Text_loc7` LONGTEXT NULL,
    `Text_loc8` LONGTEXT NULL,
    PRIMARY KEY (`entry`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `locales_points_of_interest` (
    `entry`          MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `icon_name_loc1` TEXT NULL,
    `icon_name_loc2` TEXT NULL,
    `icon_name_loc3` TEXT NULL,
    `icon_name_loc4` TEXT NULL,
    `icon_name_loc5` TEXT NULL,
    `icon_name_loc6` TEXT NULL,
    `icon_name_loc7` TEXT NULL,
    `icon_name_loc8` TEXT NULL,
    PRIMARY KEY (`entry`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `locales_quest` (
    `entry`                 MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `Title_loc1`            TEXT NULL,
    `Title_loc2`            TEXT NULL,
    `Title_loc3`            TEXT NULL,
    `Title_loc4`            TEXT NULL,
    `Title_loc5`            TEXT NULL,
    `Title_loc6`            TEXT NULL,
    `Title_loc7`            TEXT NULL,
    `Title_loc8`            TEXT NULL,
    `Details_loc1`          TEXT NULL,
    `Details_loc2`          TEXT NULL,
    `Details_loc3`          TEXT NULL,
    `Details_loc4`          TEXT NULL,
    `Details_loc5`          TEXT NULL,
    `Details_loc6`          TEXT NULL,
    `Details_loc7`          TEXT NULL,
    `Details_loc8`          TEXT NULL,
    `Objectives_loc1`       TEXT NULL,
    `Objectives_loc2`       TEXT NULL,
    `Objectives_loc3`       TEXT NULL,
    `Objectives_loc4`       TEXT NULL,
    `Objectives_loc5`       TEXT NULL,
    `Objectives_loc6`       TEXT NULL,
    `Objectives_loc7`       TEXT NULL,
    `Objectives_loc8`       TEXT NULL,
    `OfferRewardText_loc1`  TEXT NULL,
    `OfferRewardText_loc2`  TEXT NULL,
    `OfferRewardText_loc3`  TEXT NULL,
    `OfferRewardText_loc4`  TEXT NULL,
    `OfferRewardText_loc5`  TEXT NULL,
    `OfferRewardText_loc6`  TEXT NULL,
    `OfferRewardText_loc7`  TEXT NULL,
    `OfferRewardText_loc8`  TEXT NULL,
    `RequestItemsText_loc1` TEXT NULL,
    `RequestItemsText_loc2` TEXT NULL,
    `RequestItemsText_loc3` TEXT NULL,
    `RequestItemsText_loc4` TEXT NULL,
    `RequestItemsText_loc5` TEXT NULL,
    `RequestItemsText_loc6` TEXT NULL,
    `RequestItemsText_loc7` TEXT NULL,
    `RequestItemsText_loc8` TEXT NULL,
    `EndText_loc1`          TEXT NULL,
    `EndText_loc2`          TEXT NULL,
    `EndText_loc3`          TEXT NULL,
    `EndText_loc4`          TEXT NULL,
    `EndText_loc5`          TEXT NULL,
    `EndText_loc6`          TEXT NULL,
    `EndText_loc7`          TEXT NULL,
    `EndText_loc8`          TEXT NULL,
    `ObjectiveText1_loc1`   TEXT NULL,
    `ObjectiveText1_loc2`   TEXT NULL,
    `ObjectiveText1_loc3`   TEXT NULL,
    `ObjectiveText1_loc4`   TEXT NULL,
    `ObjectiveText1_loc5`   TEXT NULL,
    `ObjectiveText1_loc6`   TEXT NULL,
    `ObjectiveText1_loc7`   TEXT NULL,
    `ObjectiveText1_loc8`   TEXT NULL,
    `ObjectiveText2_loc1`   TEXT NULL,
    `ObjectiveText2_loc2`   TEXT NULL,
    `ObjectiveText2_loc3`   TEXT NULL,
    `ObjectiveText2_loc4`   TEXT NULL,
    `ObjectiveText2_loc5`   TEXT NULL,
    `ObjectiveText2_loc6`   TEXT NULL,
    `ObjectiveText2_loc7`   TEXT NULL,
    `ObjectiveText2_loc8`   TEXT NULL,
    `ObjectiveText3_loc1`   TEXT NULL,
    `ObjectiveText3_loc2`   TEXT NULL,
    `ObjectiveText3_loc3`   TEXT NULL,
    `ObjectiveText3_loc4`   TEXT NULL,
    `ObjectiveText3_loc5`   TEXT NULL,
    `ObjectiveText3_loc6`   TEXT NULL,
    `ObjectiveText3_loc7`   TEXT NULL,
    `ObjectiveText3_loc8`   TEXT NULL,
    `ObjectiveText4_loc1`   TEXT NULL,
    `ObjectiveText4_loc2`   TEXT NULL,
    `ObjectiveText4_loc3`   TEXT NULL,
    `ObjectiveText4_loc4`   TEXT NULL,
    `ObjectiveText4_loc5`   TEXT NULL,
    `ObjectiveText4_loc6`   TEXT NULL,
    `ObjectiveText4_loc7`   TEXT NULL,
    `ObjectiveText4_loc8`   TEXT NULL,
    PRIMARY KEY (`entry`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `locales_spell` (
    `entry`                SMALLINT UNSIGNED NOT NULL,
    `name_loc1`            VARCHAR(256) NOT NULL DEFAULT '',
    `name_loc2`            VARCHAR(256) NOT NULL DEFAULT '',
    `name_loc3`            VARCHAR(256) NOT NULL DEFAULT '',
    `name_loc4`            VARCHAR(256) NOT NULL DEFAULT '',
    `name_loc5`            VARCHAR(256) NOT NULL DEFAULT '',
    `name_loc6`            VARCHAR(256) NOT NULL DEFAULT '',
    `nameSubtext_loc1`     VARCHAR(256) NOT NULL DEFAULT '',
    `nameSubtext_loc2`     VARCHAR(256) NOT NULL DEFAULT '',
    `nameSubtext_loc3`     VARCHAR(256) NOT NULL DEFAULT '',
    `nameSubtext_loc4`     VARCHAR(256) NOT NULL DEFAULT '',
    `nameSubtext_loc5`     VARCHAR(256) NOT NULL DEFAULT '',
    `nameSubtext_loc6`     VARCHAR(256) NOT NULL DEFAULT '',
    `description_loc1`     VARCHAR(1024) NOT NULL DEFAULT '',
    `description_loc2`     VARCHAR(1024) NOT NULL DEFAULT '',
    `description_loc3`     VARCHAR(1024) NOT NULL DEFAULT '',
    `description_loc4`     VARCHAR(1024) NOT NULL DEFAULT '',
    `description_loc5`     VARCHAR(1024) NOT NULL DEFAULT '',
    `description_loc6`     VARCHAR(1024) NOT NULL DEFAULT '',
    `auraDescription_loc1` VARCHAR(512) NOT NULL DEFAULT '',
    `auraDescription_loc2` VARCHAR(512) NOT NULL DEFAULT '',
    `auraDescription_loc3` VARCHAR(512) NOT NULL DEFAULT '',
    `auraDescription_loc4` VARCHAR(512) NOT NULL DEFAULT '',
    `auraDescription_loc5` VARCHAR(512) NOT NULL DEFAULT '',
    `auraDescription_loc6` VARCHAR(512) NOT NULL DEFAULT '',
    PRIMARY KEY (`entry`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `locales_taxi_node` (
    `entry`     INT UNSIGNED NOT NULL,
    `name_loc1` VARCHAR(256) NOT NULL DEFAULT '',
    `name_loc2` VARCHAR(256) NOT NULL DEFAULT '',
    `name_loc3` VARCHAR(256) NOT NULL DEFAULT '',
    `name_loc4` VARCHAR(256) NOT NULL DEFAULT '',
    `name_loc5` VARCHAR(256) NOT NULL DEFAULT '',
    `name_loc6` VARCHAR(256) NOT NULL DEFAULT '',
    PRIMARY KEY (`entry`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `mail_loot_template` (
    `entry`               MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `item`                MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `ChanceOrQuestChance` FLOAT NOT NULL DEFAULT 100,
    `groupid`             TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `mincountOrRef`       MEDIUMINT NOT NULL DEFAULT 1,
    `maxcount`            TINYINT UNSIGNED NOT NULL DEFAULT 1,
    `condition_id`        MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `patch_min`           TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `patch_max`           TINYINT UNSIGNED NOT NULL DEFAULT 10,
    PRIMARY KEY (`entry`, `item`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `mail_text_template` (
    `entry`           MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `content_default` TEXT NOT NULL,
    `content_loc1`    TEXT NULL,
    `content_loc2`    TEXT NULL,
    `content_loc3`    TEXT NULL,
    `content_loc4`    TEXT NULL,
    `content_loc5`    TEXT NULL,
    `content_loc6`    TEXT NULL,
    `content_loc7`    TEXT NULL,
    PRIMARY KEY (`entry`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `mangos_string` (
    `entry`           MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `content_default` TEXT NOT NULL,
    `content_loc1`    TEXT NULL,
    `content_loc2`    TEXT NULL,
    `content_loc3`    TEXT NULL,
    `content_loc4`    TEXT NULL,
    `content_loc5`    TEXT NULL,
    `content_loc6`    TEXT NULL,
    `content_loc7`    TEXT NULL,
    `content_loc8`    TEXT NULL,
    PRIMARY KEY (`entry`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `map_loot_disabled` (
    `map_id`  INT NOT NULL DEFAULT 0,
    `comment` VARCHAR(255) NULL,
    PRIMARY KEY (`map_id`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `map_template` (
    `entry`              SMALLINT UNSIGNED NOT NULL,
    `patch`              TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `parent`             INT UNSIGNED NOT NULL DEFAULT 0,
    `map_type`           TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `linked_zone`        INT UNSIGNED NOT NULL DEFAULT 0,
    `player_limit`       TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `reset_delay`        INT UNSIGNED NOT NULL DEFAULT 0,
    `ghost_entrance_map` SMALLINT NOT NULL DEFAULT -1,
    `ghost_entrance_x`   FLOAT NOT NULL DEFAULT 0,
    `ghost_entrance_y`   FLOAT NOT NULL DEFAULT 0,
    `map_name`           VARCHAR(128) NOT NULL DEFAULT '',
    `script_name`        VARCHAR(128) NOT NULL DEFAULT '',
    PRIMARY KEY (`entry`, `patch`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `migrations` (
    `id` VARCHAR(255) NOT NULL,
    PRIMARY KEY (`id`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `npc_gossip` (
    `npc_guid` INT UNSIGNED NOT NULL DEFAULT 0,
    `textid`   MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    PRIMARY KEY (`npc_guid`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `npc_text` (
    `ID`               MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `BroadcastTextID0` MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `Probability0`     FLOAT NOT NULL DEFAULT 0,
    `BroadcastTextID1` MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `Probability1`     FLOAT NOT NULL DEFAULT 0,
    `BroadcastTextID2` MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `Probability2`     FLOAT NOT NULL DEFAULT 0,
    `BroadcastTextID3` MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `Probability3`     FLOAT NOT NULL DEFAULT 0,
    `BroadcastTextID4` MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `Probability4`     FLOAT NOT NULL DEFAULT 0,
    `BroadcastTextID5` MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `Probability5`     FLOAT NOT NULL DEFAULT 0,
    `BroadcastTextID6` MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `Probability6`     FLOAT NOT NULL DEFAULT 0,
    `BroadcastTextID7` MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `Probability7`     FLOAT NOT NULL DEFAULT 0,
    PRIMARY KEY (`ID`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `npc_trainer` (
    `entry`         MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `spell`         SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `spellcost`     INT UNSIGNED NOT NULL DEFAULT 0,
    `reqskill`      SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `reqskillvalue` SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `reqlevel`      TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `build_min`     SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `build_max`     SMALLINT UNSIGNED NOT NULL DEFAULT 5875,
    UNIQUE KEY `entry_spell` (`entry`, `spell`, `build_max`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `npc_trainer_greeting` (
    `entry`           INT UNSIGNED NOT NULL DEFAULT 0,
    `content_default` TEXT NOT NULL,
    `content_loc1`    TEXT NOT NULL,
    `content_loc2`    TEXT NOT NULL,
    `content_loc3`    TEXT NOT NULL,
    `content_loc4`    TEXT NOT NULL,
    `content_loc5`    TEXT NOT NULL,
    `content_loc6`    TEXT NOT NULL,
    `content_loc7`    TEXT NOT NULL,
    `content_loc8`    TEXT NOT NULL,
    PRIMARY KEY (`entry`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `npc_trainer_template` (
    `entry`         MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `spell`         SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `spellcost`     INT UNSIGNED NOT NULL DEFAULT 0,
    `reqskill`      SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `reqskillvalue` SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `reqlevel`      TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `build_min`     SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `build_max`     SMALLINT UNSIGNED NOT NULL DEFAULT 5875,
    UNIQUE KEY `entry_spell` (`entry`, `spell`, `build_max`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `npc_vendor` (
    `entry`        MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `slot`         SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `item`         MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `maxcount`     TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `incrtime`     INT UNSIGNED NOT NULL DEFAULT 0,
    `itemflags`    INT UNSIGNED NOT NULL DEFAULT 0,
    `condition_id` MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    PRIMARY KEY (`entry`, `item`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `npc_vendor_template` (
    `entry`        MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `slot`         SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `item`         MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `maxcount`     TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `incrtime`     INT UNSIGNED NOT NULL DEFAULT 0,
    `itemflags`    INT UNSIGNED NOT NULL DEFAULT 0,
    `condition_id` MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    PRIMARY KEY (`entry`, `item`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `page_text` (
    `entry`     MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `text`      LONGTEXT NOT NULL,
    `next_page` MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    PRIMARY KEY (`entry`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `pet_levelstats` (
    `entry`     MEDIUMINT UNSIGNED NOT NULL,
    `level`     TINYINT UNSIGNED NOT NULL,
    `health`    SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `mana`      SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `armor`     INT UNSIGNED NOT NULL DEFAULT 0,
    `dmg_min`   FLOAT NOT NULL DEFAULT 0,
    `dmg_max`   FLOAT NOT NULL DEFAULT 0,
    `strength`  SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `agility`   SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `stamina`   SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `intellect` SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `spirit`    SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    PRIMARY KEY (`entry`, `level`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `pet_name_generation` (
    `id`    MEDIUMINT UNSIGNED NOT NULL AUTO_INCREMENT,
    `word`  TINYTEXT NOT NULL,
    `entry` MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `half`  TINYINT NOT NULL DEFAULT 0,
    PRIMARY KEY (`id`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `pet_spell_data` (
    `entry`     INT UNSIGNED NOT NULL,
    `build`     SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `spell_id1` SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `spell_id2` SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `spell_id3` SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `spell_id4` SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    PRIMARY KEY (`entry`, `build`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `petcreateinfo_spell` (
    `entry`     MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `spell1`    SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `spell2`    SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `spell3`    SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `spell4`    SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `patch_min` TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `patch_max` TINYINT UNSIGNED NOT NULL DEFAULT 10,
    PRIMARY KEY (`entry`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `pickpocketing_loot_template` (
    `entry`               MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `item`                MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `ChanceOrQuestChance` FLOAT NOT NULL DEFAULT 100,
    `groupid`             TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `mincountOrRef`       MEDIUMINT NOT NULL DEFAULT 1,
    `maxcount`            TINYINT UNSIGNED NOT NULL DEFAULT 1,
    `condition_id`        MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `patch_min`           TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `patch_max`           TINYINT UNSIGNED NOT NULL DEFAULT 10,
    PRIMARY KEY (`entry`, `item`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `player_classlevelstats` (
    `class`    TINYINT UNSIGNED NOT NULL,
    `level`    TINYINT UNSIGNED NOT NULL,
    `basehp`   SMALLINT UNSIGNED NOT NULL,
    `basemana` SMALLINT UNSIGNED NOT NULL,
    PRIMARY KEY (`class`, `level`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `player_factionchange_items` (
    `alliance_id` INT NOT NULL,
    `horde_id`    INT NOT NULL,
    `comment`     VARCHAR(255) NOT NULL DEFAULT '',
    PRIMARY KEY (`alliance_id`, `horde_id`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `player_factionchange_mounts` (
    `RaceId`    INT NOT NULL,
    `MountNum`  INT NOT NULL,
    `ItemEntry` INT NOT NULL,
    `Comment`   VARCHAR(255) NOT NULL DEFAULT '',
    PRIMARY KEY (`RaceId`, `MountNum`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `player_factionchange_quests` (
    `alliance_id` INT NOT NULL,
    `horde_id`    INT NOT NULL,
    `comment`     VARCHAR(255) NOT NULL DEFAULT '',
    PRIMARY KEY (`alliance_id`, `horde_id`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `player_factionchange_reputations` (
    `alliance_id` INT NOT NULL,
    `horde_id`    INT NOT NULL,
    PRIMARY KEY (`alliance_id`, `horde_id`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `player_factionchange_spells` (
    `alliance_id` SMALLINT UNSIGNED NOT NULL,
    `horde_id`    SMALLINT UNSIGNED NOT NULL,
    `comment`     VARCHAR(255) NOT NULL DEFAULT '',
    PRIMARY KEY (`alliance_id`, `horde_id`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `player_levelstats` (
    `race`  TINYINT UNSIGNED NOT NULL,
    `class` TINYINT UNSIGNED NOT NULL,
    `level` TINYINT UNSIGNED NOT NULL,
    `str`   TINYINT UNSIGNED NOT NULL,
    `agi`   TINYINT UNSIGNED NOT NULL,
    `sta`   TINYINT UNSIGNED NOT NULL,
    `inte`  TINYINT UNSIGNED NOT NULL,
    `spi`   TINYINT UNSIGNED NOT NULL,
    PRIMARY KEY (`race`, `class`, `level`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `player_premade_item` (
    `entry`   INT UNSIGNED NOT NULL,
    `item`    INT UNSIGNED NOT NULL,
    `enchant` INT UNSIGNED NOT NULL DEFAULT 0,
    `team`    INT UNSIGNED NOT NULL DEFAULT 0
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `player_premade_item_template` (
    `entry` INT UNSIGNED NOT NULL,
    `class` TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `level` TINYINT UNSIGNED NOT NULL DEFAULT 60,
    `role`  TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `name`  VARCHAR(50) DEFAULT '',
    PRIMARY KEY (`entry`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `player_premade_spell` (
    `entry` INT UNSIGNED NOT NULL,
    `spell` SMALLINT UNSIGNED NOT NULL,
    PRIMARY KEY (`entry`, `spell`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `player_premade_spell_template` (
    `entry` INT UNSIGNED NOT NULL,
    `class` TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `level` TINYINT UNSIGNED NOT NULL DEFAULT 60,
    `role`  TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `name`  VARCHAR(50) DEFAULT '',
    PRIMARY KEY (`entry`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `player_xp_for_level` (
    `lvl`               INT UNSIGNED NOT NULL,
    `xp_for_next_level` INT UNSIGNED NOT NULL,
    PRIMARY KEY (`lvl`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `playercreateinfo` (
    `race`        TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `class`       TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `map`         SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `zone`        MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `position_x`  FLOAT NOT NULL DEFAULT 0,
    `position_y`  FLOAT NOT NULL DEFAULT 0,
    `position_z`  FLOAT NOT NULL DEFAULT 0,
    `orientation` FLOAT NOT NULL DEFAULT 0,
    PRIMARY KEY (`race`, `class`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `playercreateinfo_action` (
    `race`   TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `class`  TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `button` SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `action` INT UNSIGNED NOT NULL DEFAULT 0,
    `type`   SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    PRIMARY KEY (`race`, `class`, `button`),
    KEY `playercreateinfo_race_class_index` (`race`, `class`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `playercreateinfo_item` (
    `race`   TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `class`  TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `itemid` MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `amount` TINYINT UNSIGNED NOT NULL DEFAULT 1,
    KEY `playercreateinfo_race_class_index` (`race`, `class`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `playercreateinfo_spell` (
    `race`      TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `class`     TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `spell`     SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `build_min` SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `build_max` SMALLINT UNSIGNED NOT NULL DEFAULT 5875,
    `note`      VARCHAR(255) NULL,
    PRIMARY KEY (`race`, `class`, `spell`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `points_of_interest` (
    `entry`     MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `x`         FLOAT NOT NULL DEFAULT 0,
    `y`         FLOAT NOT NULL DEFAULT 0,
    `icon`      MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `flags`     MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `data`      MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `icon_name` TEXT NOT NULL,
    PRIMARY KEY (`entry`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `pool_creature` (
    `guid`        INT UNSIGNED NOT NULL DEFAULT 0,
    `pool_entry`  MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `chance`      FLOAT UNSIGNED NOT NULL DEFAULT 0,
    `description` VARCHAR(255) NOT NULL,
    `flags`       INT UNSIGNED NOT NULL DEFAULT 0,
    `patch_min`   TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `patch_max`   TINYINT UNSIGNED NOT NULL DEFAULT 10,
    PRIMARY KEY (`guid`),
    KEY `pool_idx` (`pool_entry`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `pool_creature_template` (
    `id`          INT UNSIGNED NOT NULL DEFAULT 0,
    `pool_entry`  MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `chance`      FLOAT UNSIGNED NOT NULL DEFAULT 0,
    `description` VARCHAR(255) NOT NULL,
    `flags`       INT UNSIGNED NOT NULL DEFAULT 0,
    `patch_min`   TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `patch_max`   TINYINT UNSIGNED NOT NULL DEFAULT 10,
    PRIMARY KEY (`id`),
    KEY `pool_idx` (`pool_entry`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `pool_gameobject` (
    `guid`        INT UNSIGNED NOT NULL DEFAULT 0,
    `pool_entry`  MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `chance`      FLOAT UNSIGNED NOT NULL DEFAULT 0,
    `description` VARCHAR(255) NOT NULL,
    `flags`       INT UNSIGNED NOT NULL DEFAULT 0,
    `patch_min`   TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `patch_max`   TINYINT UNSIGNED NOT NULL DEFAULT 10,
    PRIMARY KEY (`guid`),
    KEY `pool_idx` (`pool_entry`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `pool_gameobject_template` (
    `id`          INT UNSIGNED NOT NULL DEFAULT 0,
    `pool_entry`  MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `chance`      FLOAT UNSIGNED NOT NULL DEFAULT 0,
    `description` VARCHAR(255) NOT NULL,
    `flags`       INT UNSIGNED NOT NULL DEFAULT 0,
    `patch_min`   TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `patch_max`   TINYINT UNSIGNED NOT NULL DEFAULT 10,
    PRIMARY KEY (`id`),
    KEY `pool_idx` (`pool_entry`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `pool_pool` (
    `pool_id`     MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `mother_pool` MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `chance`      FLOAT NOT NULL DEFAULT 0,
    `description` VARCHAR(255) NOT NULL,
    `flags`       INT UNSIGNED NOT NULL DEFAULT 0,
    PRIMARY KEY (`pool_id`),
    KEY `pool_idx` (`mother_pool`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `pool_template` (
    `entry`       MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `max_limit`   INT UNSIGNED NOT NULL DEFAULT 0,
    `description` VARCHAR(255) NOT NULL,
    `flags`       INT UNSIGNED NOT NULL DEFAULT 0,
    `instance`    MEDIUMINT NOT NULL DEFAULT 0,
    `patch_min`   TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `patch_max`   TINYINT UNSIGNED NOT NULL DEFAULT 10,
    PRIMARY KEY (`entry`, `patch_min`, `patch_max`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `quest_end_scripts` (
    `id`            INT UNSIGNED NOT NULL DEFAULT 0,
    `delay`         INT UNSIGNED NOT NULL DEFAULT 0,
    `priority`      TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `command`       TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `datalong`      INT UNSIGNED NOT NULL DEFAULT 0,
    `datalong2`     INT UNSIGNED NOT NULL DEFAULT 0,
    `datalong3`     INT UNSIGNED NOT NULL DEFAULT 0,
    `datalong4`     INT UNSIGNED NOT NULL DEFAULT 0,
    `target_param1` INT UNSIGNED NOT NULL DEFAULT 0,
    `target_param2` INT UNSIGNED NOT NULL DEFAULT 0,
    `target_type`   TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `data_flags`    TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `dataint`       INT NOT NULL DEFAULT 0,
    `dataint2`      INT NOT NULL DEFAULT 0,
    `dataint3`      INT NOT NULL DEFAULT 0,
    `dataint4`      INT NOT NULL DEFAULT 0,
    `x`             FLOAT NOT NULL DEFAULT 0,
    `y`             FLOAT NOT NULL DEFAULT 0,
    `z`             FLOAT NOT NULL DEFAULT 0,
    `o`             FLOAT NOT NULL DEFAULT 0,
    `condition_id`  MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `comments`      VARCHAR(255) NOT NULL
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `quest_greeting` (
    `entry`           MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `type`            TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `content_default` TEXT NOT NULL,
    `content_loc1`    TEXT NULL,
    `content_loc2`    TEXT NULL,
    `content_loc3`    TEXT NULL,
    `content_loc4`    TEXT NULL,
    `content_loc5`    TEXT NULL,
    `content_loc6`    TEXT NULL,
    `content_loc7`    TEXT NULL,
    `content_loc8`    TEXT NULL,
    `emote_id`        SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `emote_delay`     INT UNSIGNED NOT NULL DEFAULT 0,
    PRIMARY KEY (`entry`, `type`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `quest_start_scripts` (
    `id`            INT UNSIGNED NOT NULL DEFAULT 0,
    `delay`         INT UNSIGNED NOT NULL DEFAULT 0,
    `priority`      TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `command`       TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `datalong`      INT UNSIGNED NOT NULL DEFAULT 0,
    `datalong2`     INT UNSIGNED NOT NULL DEFAULT 0,
    `datalong3`     INT UNSIGNED NOT NULL DEFAULT 0,
    `datalong4`     INT UNSIGNED NOT NULL DEFAULT 0,
    `target_param1` INT UNSIGNED NOT NULL DEFAULT 0,
    `target_param2` INT UNSIGNED NOT NULL DEFAULT 0,
    `target_type`   TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `data_flags`    TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `dataint`       INT NOT NULL DEFAULT 0,
    `dataint2`      INT NOT NULL DEFAULT 0,
    `dataint3`      INT NOT NULL DEFAULT 0,
    `dataint4`      INT NOT NULL DEFAULT 0,
    `x`             FLOAT NOT NULL DEFAULT 0,
    `y`             FLOAT NOT NULL DEFAULT 0,
    `z`             FLOAT NOT NULL DEFAULT 0,
    `o`             FLOAT NOT NULL DEFAULT 0,
    `condition_id`  MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `comments`      VARCHAR(255) NOT NULL
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `quest_template` (
    `entry`                  MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `patch`                  TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `Method`                 TINYINT UNSIGNED NOT NULL DEFAULT 2,
    `ZoneOrSort`             SMALLINT NOT NULL DEFAULT 0,
    `MinLevel`               TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `MaxLevel`               TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `QuestLevel`             TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `Type`                   SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `RequiredClasses`        SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `RequiredRaces`          SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `RequiredSkill`          SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `RequiredSkillValue`     SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `RequiredCondition`      MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `RepObjectiveFaction`    SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `RepObjectiveValue`      MEDIUMINT NOT NULL DEFAULT 0,
    `RequiredMinRepFaction`  SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `RequiredMinRepValue`    MEDIUMINT NOT NULL DEFAULT 0,
    `RequiredMaxRepFaction`  SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `RequiredMaxRepValue`    MEDIUMINT NOT NULL DEFAULT 0,
    `SuggestedPlayers`       TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `LimitTime`              INT UNSIGNED NOT NULL DEFAULT 0,
    `QuestFlags`             SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `SpecialFlags`           TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `PrevQuestId`            MEDIUMINT NOT NULL DEFAULT 0,
    `NextQuestId`            MEDIUMINT NOT NULL DEFAULT 0,
    `ExclusiveGroup`         MEDIUMINT NOT NULL DEFAULT 0,
    `BreadcrumbForQuestId`   MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `NextQuestInChain`       MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `SrcItemId`              MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `SrcItemCount`           TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `SrcSpell`               SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `Title`                  TEXT NULL,
    `Details`                TEXT NULL,
    `Objectives`             TEXT NULL,
    `OfferRewardText`        TEXT NULL,
    `RequestItemsText`       TEXT NULL,
    `EndText`                TEXT NULL,
    `ObjectiveText1`         TEXT NULL,
    `ObjectiveText2`         TEXT NULL,
    `ObjectiveText3`         TEXT NULL,
    `ObjectiveText4`         TEXT NULL,
    `ReqItemId1`             MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `ReqItemId2`             MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `ReqItemId3`             MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `ReqItemId4`             MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `ReqItemCount1`          SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `ReqItemCount2`          SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `ReqItemCount3`          SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `ReqItemCount4`          SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `ReqSourceId1`           MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `ReqSourceId2`           MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `ReqSourceId3`           MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `ReqSourceId4`           MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `ReqSourceCount1`        MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `ReqSourceCount2`        MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `ReqSourceCount3`        MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `ReqSourceCount4`        MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `ReqCreatureOrGOId1`     MEDIUMINT NOT NULL DEFAULT 0,
    `ReqCreatureOrGOId2`     MEDIUMINT NOT NULL DEFAULT 0,
    `ReqCreatureOrGOId3`     MEDIUMINT NOT NULL DEFAULT 0,
    `ReqCreatureOrGOId4`     MEDIUMINT NOT NULL DEFAULT 0,
    `ReqCreatureOrGOCount1`  SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `ReqCreatureOrGOCount2`  SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `ReqCreatureOrGOCount3`  SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `ReqCreatureOrGOCount4`  SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `ReqSpellCast1`          SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `ReqSpellCast2`          SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `ReqSpellCast3`          SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `ReqSpellCast4`          SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `RewChoiceItemId1`       MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `RewChoiceItemId2`       MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `RewChoiceItemId3`       MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `RewChoiceItemId4`       MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `RewChoiceItemId5`       MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `RewChoiceItemId6`       MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `RewChoiceItemCount1`    SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `RewChoiceItemCount2`    SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `RewChoiceItemCount3`    SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `RewChoiceItemCount4`    SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `RewChoiceItemCount5`    SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `RewChoiceItemCount6`    SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `RewItemId1`             MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `RewItemId2`             MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `RewItemId3`             MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `RewItemId4`             MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `RewItemCount1`          SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `RewItemCount2`          SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `RewItemCount3`          SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `RewItemCount4`          SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `RewRepFaction1`         SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `RewRepFaction2`         SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `RewRepFaction3`         SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `RewRepFaction4`         SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `RewRepFaction5`         SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `RewRepValue1`           MEDIUMINT NOT NULL DEFAULT 0,
    `RewRepValue2`           MEDIUMINT NOT NULL DEFAULT 0,
    `RewRepValue3`           MEDIUMINT NOT NULL DEFAULT 0,
    `RewRepValue4`           MEDIUMINT NOT NULL DEFAULT 0,
    `RewRepValue5`           MEDIUMINT NOT NULL DEFAULT 0,
    `RewXP`                  MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `RewOrReqMoney`          INT NOT NULL DEFAULT 0,
    `RewMoneyMaxLevel`       INT UNSIGNED NOT NULL DEFAULT 0,
    `RewSpell`               SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `RewSpellCast`           SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `RewMailTemplateId`      MEDIUMINT NOT NULL DEFAULT 0,
    `RewMailDelaySecs`       INT UNSIGNED NOT NULL DEFAULT 0,
    `RewMailMoney`           INT UNSIGNED NOT NULL DEFAULT 0,
    `PointMapId`             SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `PointX`                 FLOAT NOT NULL DEFAULT 0,
    `PointY`                 FLOAT NOT NULL DEFAULT 0,
    `PointOpt`               MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `DetailsEmote1`          SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `DetailsEmote2`          SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `DetailsEmote3`          SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `DetailsEmote4`          SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `DetailsEmoteDelay1`     INT UNSIGNED NOT NULL DEFAULT 0,
    `DetailsEmoteDelay2`     INT UNSIGNED NOT NULL DEFAULT 0,
    `DetailsEmoteDelay3`     INT UNSIGNED NOT NULL DEFAULT 0,
    `DetailsEmoteDelay4`     INT UNSIGNED NOT NULL DEFAULT 0,
    `IncompleteEmote`        SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `CompleteEmote`          SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `OfferRewardEmote1`      SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `OfferRewardEmote2`      SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `OfferRewardEmote3`      SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `OfferRewardEmote4`      SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `OfferRewardEmoteDelay1` INT UNSIGNED NOT NULL DEFAULT 0,
    `OfferRewardEmoteDelay2` INT UNSIGNED NOT NULL DEFAULT 0,
    `OfferRewardEmoteDelay3` INT UNSIGNED NOT NULL DEFAULT 0,
    `OfferRewardEmoteDelay4` INT UNSIGNED NOT NULL DEFAULT 0,
    `StartScript`            MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `CompleteScript`         MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    PRIMARY KEY (`entry`, `patch`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `reference_loot_template` (
    `entry`               MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `item`                MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `ChanceOrQuestChance` FLOAT NOT NULL DEFAULT 100,
    `groupid`             TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `mincountOrRef`       MEDIUMINT NOT NULL DEFAULT 1,
    `maxcount`            TINYINT UNSIGNED NOT NULL DEFAULT 1,
    `condition_id`        MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `patch_min`           TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `patch_max`           TINYINT UNSIGNED NOT NULL DEFAULT 10,
    PRIMARY KEY (`entry`, `item`, `patch_min`, `patch_max`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `reputation_reward_rate` (
    `faction`       MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `quest_rate`    FLOAT NOT NULL DEFAULT 1,
    `creature_rate` FLOAT NOT NULL DEFAULT 1,
    `spell_rate`    FLOAT NOT NULL DEFAULT 1,
    PRIMARY KEY (`faction`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `reputation_spillover_template` (
    `faction`  SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `faction1` SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `rate_1`   FLOAT NOT NULL DEFAULT 0,
    `rank_1`   TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `faction2` SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `rate_2`   FLOAT NOT NULL DEFAULT 0,
    `rank_2`   TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `faction3` SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `rate_3`   FLOAT NOT NULL DEFAULT 0,
    `rank_3`   TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `faction4` SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `rate_4`   FLOAT NOT NULL DEFAULT 0,
    `rank_4`   TINYINT UNSIGNED NOT NULL DEFAULT 0,
    PRIMARY KEY (`faction`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `reserved_name` (
    `name` VARCHAR(12) NOT NULL DEFAULT '',
    PRIMARY KEY (`name`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `script_escort_data` (
    `creature_id`    INT NULL,
    `quest`          INT NULL,
    `escort_faction` INT NULL,
    UNIQUE KEY `creature_id` (`creature_id`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `script_texts` (
    `entry`           MEDIUMINT NOT NULL,
    `content_default` TEXT NOT NULL,
    `content_loc1`    TEXT NULL,
    `content_loc2`    TEXT NULL,
    `content_loc3`    TEXT NULL,
    `content_loc4`    TEXT NULL,
    `content_loc5`    TEXT NULL,
    `content_loc6`    TEXT NULL,
    `content_loc7`    TEXT NULL,
    `content_loc8`    TEXT NULL,
    `sound`           MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `type`            TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `language`        TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `emote`           SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `comment`         TEXT NULL,
    PRIMARY KEY (`entry`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `script_waypoint` (
    `entry`         MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `pointid`       MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `location_x`    FLOAT NOT NULL DEFAULT 0,
    `location_y`    FLOAT NOT NULL DEFAULT 0,
    `location_z`    FLOAT NOT NULL DEFAULT 0,
    `waittime`      INT UNSIGNED NOT NULL DEFAULT 0,
    `point_comment` TEXT NULL,
    PRIMARY KEY (`entry`, `pointid`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `scripted_areatrigger` (
    `entry`       MEDIUMINT NOT NULL,
    `script_name` CHAR(64) NOT NULL,
    PRIMARY KEY (`entry`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `scripted_event_id` (
    `id`          MEDIUMINT NOT NULL,
    `script_name` CHAR(64) NOT NULL,
    PRIMARY KEY (`id`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `skill_fishing_base_level` (
    `entry` MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `skill` SMALLINT NOT NULL DEFAULT 0,
    PRIMARY KEY (`entry`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `skill_line_ability` (
    `id`                  SMALLINT UNSIGNED NOT NULL,
    `build`               SMALLINT UNSIGNED NOT NULL,
    `skill_id`            INT UNSIGNED NOT NULL DEFAULT 0,
    `spell_id`            SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `race_mask`           INT UNSIGNED NOT NULL DEFAULT 0,
    `class_mask`          INT UNSIGNED NOT NULL DEFAULT 0,
    `req_skill_value`     INT UNSIGNED NOT NULL DEFAULT 0,
    `superseded_by_spell` SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `learn_on_get_skill`  INT UNSIGNED NOT NULL DEFAULT 0,
    `max_value`           INT UNSIGNED NOT NULL DEFAULT 0,
    `min_value`           INT UNSIGNED NOT NULL DEFAULT 0,
    `req_train_points`    INT UNSIGNED NOT NULL DEFAULT 0,
    PRIMARY KEY (`id`, `build`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `skinning_loot_template` (
    `entry`               MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `item`                MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `ChanceOrQuestChance` FLOAT NOT NULL DEFAULT 100,
    `groupid`             TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `mincountOrRef`       MEDIUMINT NOT NULL DEFAULT 1,
    `maxcount`            TINYINT UNSIGNED NOT NULL DEFAULT 1,
    `condition_id`        MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `patch_min`           TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `patch_max`           TINYINT UNSIGNED NOT NULL DEFAULT 10,
    PRIMARY KEY (`entry`, `item`, `patch_min`, `patch_max`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `sound_entries` (
    `id`   SMALLINT NOT NULL DEFAULT 0,
    `name` VARCHAR(128) NOT NULL DEFAULT '',
    PRIMARY KEY (`id`),
    UNIQUE KEY `ID` (`id`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `spell_area` (
    `spell`              SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `area`               MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `quest_start`        MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `quest_start_active` TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `quest_end`          MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `aura_spell`         SMALLINT NOT NULL DEFAULT 0,
    `racemask`           MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `gender`             TINYINT UNSIGNED NOT NULL DEFAULT 2,
    `autocast`           TINYINT UNSIGNED NOT NULL DEFAULT 0,
    PRIMARY KEY (`spell`, `area`, `quest_start`, `quest_start_active`, `aura_spell`, `racemask`, `gender`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `spell_chain` (
    `spell_id`    SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `prev_spell`  SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `first_spell` SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `rank`        TINYINT NOT NULL DEFAULT 0,
    `req_spell`   SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `build_min`   SMALLINT NOT NULL DEFAULT 0,
    `build_max`   SMALLINT NOT NULL DEFAULT 5875,
    PRIMARY KEY (`spell_id`, `build_min`, `build_max`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `spell_check` (
    `spellid`         SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `SpellFamilyName` SMALLINT NOT NULL DEFAULT -1,
    `SpellFamilyMask` BIGINT NOT NULL DEFAULT -1,
    `SpellIcon`       INT NOT NULL DEFAULT -1,
    `SpellVisual`     INT NOT NULL DEFAULT -1,
    `SpellCategory`   INT NOT NULL DEFAULT -1,
    `EffectType`      INT NOT NULL DEFAULT -1,
    `EffectAura`      INT NOT NULL DEFAULT -1,
    `EffectIdx`       TINYINT NOT NULL DEFAULT -1,
    `Name`            VARCHAR(40) NOT NULL DEFAULT '',
    `Code`            VARCHAR(40) NOT NULL DEFAULT '',
    PRIMARY KEY (`spellid`, `SpellFamilyName`, `SpellFamilyMask`, `SpellIcon`, `SpellVisual`, `SpellCategory`, `Code`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `spell_disabled` (
    `entry` SMALLINT UNSIGNED NOT NULL,
    PRIMARY KEY (`entry`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `spell_effect_mod` (
    `Id`                        SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `EffectIndex`               INT UNSIGNED NOT NULL DEFAULT 0,
    `Effect`                    INT NOT NULL DEFAULT -1,
    `EffectDieSides`            INT NOT NULL DEFAULT -1,
    `EffectBaseDice`            INT NOT NULL DEFAULT -1,
    `EffectDicePerLevel`        FLOAT NOT NULL DEFAULT -1,
    `EffectRealPointsPerLevel`  FLOAT NOT NULL DEFAULT -1,
    `EffectBasePoints`          INT NOT NULL DEFAULT -1,
    `EffectAmplitude`           INT NOT NULL DEFAULT -1,
    `EffectPointsPerComboPoint` FLOAT NOT NULL DEFAULT -1,
    `EffectChainTarget`         INT NOT NULL DEFAULT -1,
    `EffectMultipleValue`       FLOAT NOT NULL DEFAULT -1,
    `EffectMechanic`            INT NOT NULL DEFAULT -1,
    `EffectImplicitTargetA`     INT NOT NULL DEFAULT -1,
    `EffectImplicitTargetB`     INT NOT NULL DEFAULT -1,
    `EffectRadiusIndex`         INT NOT NULL DEFAULT -1,
    `EffectApplyAuraName`       INT NOT NULL DEFAULT -1,
    `EffectItemType`            BIGINT NOT NULL DEFAULT -1,
    `EffectMiscValue`           INT NOT NULL DEFAULT -1,
    `EffectTriggerSpell`        INT NOT NULL DEFAULT -1,
    `Comment`                   VARCHAR(255) NULL,
    PRIMARY KEY (`Id`, `EffectIndex`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `spell_elixir` (
    `entry`     SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `mask`      TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `build_min` SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `build_max` SMALLINT UNSIGNED NOT NULL DEFAULT 5875,
    PRIMARY KEY (`entry`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `spell_enchant_charges` (
    `entry`   SMALLINT UNSIGNED NOT NULL,
    `charges` INT UNSIGNED NOT NULL DEFAULT 0,
    PRIMARY KEY (`entry`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `spell_group` (
    `group_id`       INT UNSIGNED NOT NULL DEFAULT 0,
    `group_spell_id` INT UNSIGNED NOT NULL DEFAULT 0,
    `spell_id`       SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `build_min`      SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `build_max`      SMALLINT UNSIGNED NOT NULL DEFAULT 5875,
    PRIMARY KEY (`group_id`, `group_spell_id`, `spell_id`),
    UNIQUE KEY `group_id` (`group_id`, `group_spell_id`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `spell_group_stack_rules` (
    `group_id`   INT UNSIGNED NOT NULL DEFAULT 0,
    `build`      SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `stack_rule` TINYINT NOT NULL DEFAULT 1,
    PRIMARY KEY (`group_id`, `build`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `spell_learn_spell` (
    `entry`     SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `SpellID`   SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `Active`    TINYINT UNSIGNED NOT NULL DEFAULT 1,
    `build_min` SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `build_max` SMALLINT UNSIGNED NOT NULL DEFAULT 5875,
    PRIMARY KEY (`entry`, `SpellID`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `spell_mod` (
    `Id`                    SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `procChance`            INT DEFAULT -1,
    `procFlags`             INT DEFAULT -1,
    `procCharges`           INT DEFAULT -1,
    `DurationIndex`         INT DEFAULT -1,
    `Category`              INT DEFAULT -1,
    `CastingTimeIndex`      INT DEFAULT -1,
    `StackAmount`           INT DEFAULT -1,
    `SpellIconID`           INT DEFAULT -1,
    `activeIconID`          INT DEFAULT -1,
    `manaCost`              INT DEFAULT -1,
    `Attributes`            INT DEFAULT -1,
    `AttributesEx`          INT DEFAULT -1,
    `AttributesEx2`         INT DEFAULT -1,
    `AttributesEx3`         INT DEFAULT -1,
    `AttributesEx4`         INT DEFAULT -1,
    `Custom`                INT DEFAULT 0,
    `InterruptFlags`        INT DEFAULT -1,
    `AuraInterruptFlags`    INT DEFAULT -1,
    `ChannelInterruptFlags` INT DEFAULT -1,
    `Dispel`                INT NOT NULL DEFAULT -1,
    `Stances`               INT DEFAULT -1,
    `StancesNot`            INT DEFAULT -1,
    `SpellVisual`           INT DEFAULT -1,
    `ManaCostPercentage`    INT DEFAULT -1,
    `StartRecoveryCategory` INT DEFAULT -1,
    `StartRecoveryTime`     INT DEFAULT -1,
    `MaxAffectedTargets`    INT DEFAULT -1,
    `MaxTargetLevel`        INT DEFAULT -1,
    `DmgClass`              INT DEFAULT -1,
    `rangeIndex`            INT DEFAULT -1,
    `RecoveryTime`          INT NOT NULL DEFAULT -1,
    `CategoryRecoveryTime`  INT NOT NULL DEFAULT -1,
    `SpellFamilyName`       INT NOT NULL DEFAULT -1,
    `SpellFamilyFlags`      BIGINT UNSIGNED DEFAULT 0,
    `Mechanic`              INT DEFAULT -1,
    `EquippedItemClass`     INT DEFAULT -1,
    `Comment`               VARCHAR(255) NULL,
    PRIMARY KEY (`Id`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `spell_pet_auras` (
    `spell` SMALLINT UNSIGNED NOT NULL,
    `pet`   MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `aura`  MEDIUMINT UNSIGNED NOT NULL,
    PRIMARY KEY (`spell`, `pet`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `spell_proc_event` (
    `entry`            SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `SchoolMask`       TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `SpellFamilyName`  SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `SpellFamilyMask0` BIGINT UNSIGNED NOT NULL DEFAULT 0,
    `SpellFamilyMask1` BIGINT UNSIGNED NOT NULL DEFAULT 0,
    `SpellFamilyMask2` BIGINT UNSIGNED NOT NULL DEFAULT 0,
    `procFlags`        INT UNSIGNED NOT NULL DEFAULT 0,
    `procEx`           INT UNSIGNED NOT NULL DEFAULT 0,
    `ppmRate`          FLOAT NOT NULL DEFAULT 0,
    `CustomChance`     FLOAT NOT NULL DEFAULT 0,
    `Cooldown`         INT UNSIGNED NOT NULL DEFAULT 0,
    `build_min`        SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `build_max`        SMALLINT UNSIGNED NOT NULL DEFAULT 5875,
    PRIMARY KEY (`entry`, `build_min`, `build_max`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `spell_proc_item_enchant` (
    `entry`   SMALLINT UNSIGNED NOT NULL,
    `ppmRate` FLOAT NOT NULL DEFAULT 0,
    PRIMARY KEY (`entry`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `spell_script_target` (
    `entry`             SMALLINT UNSIGNED NOT NULL,
    `type`              TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `targetEntry`       MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `conditionId`       MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `inverseEffectMask` MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `build_min`         SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `build_max`         SMALLINT UNSIGNED NOT NULL DEFAULT 5875,
    UNIQUE KEY `entry_type_target` (`entry`, `type`, `targetEntry`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `spell_scripts` (
    `id`            INT UNSIGNED NOT NULL DEFAULT 0,
    `delay`         INT UNSIGNED NOT NULL DEFAULT 0,
    `priority`      TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `command`       TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `datalong`      INT UNSIGNED NOT NULL DEFAULT 0,
    `datalong2`     INT UNSIGNED NOT NULL DEFAULT 0,
    `datalong3`     INT UNSIGNED NOT NULL DEFAULT 0,
    `datalong4`     INT UNSIGNED NOT NULL DEFAULT 0,
    `target_param1` INT UNSIGNED NOT NULL DEFAULT 0,
    `target_param2` INT UNSIGNED NOT NULL DEFAULT 0,
    `target_type`   TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `data_flags`    TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `dataint`       INT NOT NULL DEFAULT 0,
    `dataint2`      INT NOT NULL DEFAULT 0,
    `dataint3`      INT NOT NULL DEFAULT 0,
    `dataint4`      INT NOT NULL DEFAULT 0,
    `x`             FLOAT NOT NULL DEFAULT 0,
    `y`             FLOAT NOT NULL DEFAULT 0,
    `z`             FLOAT NOT NULL DEFAULT 0,
    `o`             FLOAT NOT NULL DEFAULT 0,
    `condition_id`  MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `comments`      VARCHAR(255) NOT NULL
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `spell_target_position` (
    `id`                 SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `target_map`         SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `target_position_x`  FLOAT NOT NULL DEFAULT 0,
    `target_position_y`  FLOAT NOT NULL DEFAULT 0,
    `target_position_z`  FLOAT NOT NULL DEFAULT 0,
    `target_orientation` FLOAT NOT NULL DEFAULT 0,
    `build_min`          SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `build_max`          SMALLINT UNSIGNED NOT NULL DEFAULT 5875,
    PRIMARY KEY (`id`, `target_map`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `spell_template` (
    `entry`                         SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `build`                         SMALLINT UNSIGNED NOT NULL DEFAULT 5875,
    `school`                        INT UNSIGNED DEFAULT 0,
    `category`                      INT UNSIGNED DEFAULT 0,
    `castUI`                        INT UNSIGNED DEFAULT 0,
    `dispel`                        INT UNSIGNED DEFAULT 0,
    `mechanic`                      INT UNSIGNED DEFAULT 0,
    `attributes`                    INT UNSIGNED DEFAULT 0,
    `attributesEx`                  INT UNSIGNED DEFAULT 0,
    `attributesEx2`                 INT UNSIGNED DEFAULT 0,
    `attributesEx3`                 INT UNSIGNED DEFAULT 0,
    `attributesEx4`                 INT UNSIGNED DEFAULT 0,
    `stances`                       INT UNSIGNED DEFAULT 0,
    `stancesNot`                    INT UNSIGNED DEFAULT 0,
    `targets`                       INT UNSIGNED DEFAULT 0,
    `targetCreatureType`            INT UNSIGNED DEFAULT 0,
    `requiresSpellFocus`            INT UNSIGNED DEFAULT 0,
    `casterAuraState`               INT UNSIGNED DEFAULT 0,
    `targetAuraState`               INT UNSIGNED DEFAULT 0,
    `castingTimeIndex`              INT UNSIGNED DEFAULT 0,
    `recoveryTime`                  INT UNSIGNED DEFAULT 0,
    `categoryRecoveryTime`          INT UNSIGNED DEFAULT 0,
    `interruptFlags`                INT UNSIGNED DEFAULT 0,
    `auraInterruptFlags`            INT UNSIGNED DEFAULT 0,
    `channelInterruptFlags`         INT UNSIGNED DEFAULT 0,
    `procFlags`                     INT UNSIGNED DEFAULT 0,
    `procChance`                    INT UNSIGNED DEFAULT 0,
    `procCharges`                   INT UNSIGNED DEFAULT 0,
    `maxLevel`                      INT UNSIGNED DEFAULT 0,
    `baseLevel`                     INT UNSIGNED DEFAULT 0,
    `spellLevel`                    INT UNSIGNED DEFAULT 0,
    `durationIndex`                 INT UNSIGNED DEFAULT 0,
    `powerType`                     INT UNSIGNED DEFAULT 0,
    `manaCost`                      INT UNSIGNED DEFAULT 0,
    `manCostPerLevel`               INT UNSIGNED DEFAULT 0,
    `manaPerSecond`                 INT UNSIGNED DEFAULT 0,
    `manaPerSecondPerLevel`         INT UNSIGNED DEFAULT 0,
    `rangeIndex`                    INT UNSIGNED DEFAULT 0,
    `speed`                         FLOAT DEFAULT 0,
    `modelNextSpell`                INT UNSIGNED DEFAULT 0,
    `stackAmount`                   INT UNSIGNED DEFAULT 0,
    `totem1`                        INT UNSIGNED DEFAULT 0,
    `totem2`                        INT UNSIGNED DEFAULT 0,
    `reagent1`                      INT DEFAULT 0,
    `reagent2`                      INT DEFAULT 0,
    `reagent3`                      INT DEFAULT 0,
    `reagent4`                      INT DEFAULT 0,
    `reagent5`                      INT DEFAULT 0,
    `reagent6`                      INT DEFAULT 0,
    `reagent7`                      INT DEFAULT 0,
    `reagent8`                      INT DEFAULT 0,
    `reagentCount1`                 INT UNSIGNED DEFAULT 0,
    `reagentCount2`                 INT UNSIGNED DEFAULT 0,
    `reagentCount3`                 INT UNSIGNED DEFAULT 0,
    `reagentCount4`                 INT UNSIGNED DEFAULT 0,
    `reagentCount5`                 INT UNSIGNED DEFAULT 0,
    `reagentCount6`                 INT UNSIGNED DEFAULT 0,
    `reagentCount7`                 INT UNSIGNED DEFAULT 0,
    `reagentCount8`                 INT UNSIGNED DEFAULT 0,
    `equippedItemClass`             INT DEFAULT 0,
    `equippedItemSubClassMask`      INT DEFAULT 0,
    `equippedItemInventoryTypeMask` INT DEFAULT 0,
    `effect1`                       INT UNSIGNED DEFAULT 0,
    `effect2`                       INT UNSIGNED DEFAULT 0,
    `effect3`                       INT UNSIGNED DEFAULT 0,
    `effectDieSides1`               INT DEFAULT 0,
    `effectDieSides2`               INT DEFAULT 0,
    `effectDieSides3`               INT DEFAULT 0,
    `effectBaseDice1`               INT UNSIGNED DEFAULT 0,
    `effectBaseDice2`               INT UNSIGNED DEFAULT 0,
    `effectBaseDice3`               INT UNSIGNED DEFAULT 0,
    `effectDicePerLevel1`           FLOAT DEFAULT 0,
    `effectDicePerLevel2`           FLOAT DEFAULT 0,
    `effectDicePerLevel3`           FLOAT DEFAULT 0,
    `effectRealPointsPerLevel1`     FLOAT DEFAULT 0,
    `effectRealPointsPerLevel2`     FLOAT DEFAULT 0,
    `effectRealPointsPerLevel3`     FLOAT DEFAULT 0,
    `effectBasePoints1`             INT DEFAULT 0,
    `effectBasePoints2`             INT DEFAULT 0,
    `effectBasePoints3`             INT DEFAULT 0,
    `effectBonusCoefficient1`       FLOAT NOT NULL DEFAULT -1,
    `effectBonusCoefficient2`       FLOAT NOT NULL DEFAULT -1,
    `effectBonusCoefficient3`       FLOAT NOT NULL DEFAULT -1,
    `effectMechanic1`               INT UNSIGNED DEFAULT 0,
    `effectMechanic2`               INT UNSIGNED DEFAULT 0,
    `effectMechanic3`               INT UNSIGNED DEFAULT 0,
    `effectImplicitTargetA1`        INT UNSIGNED DEFAULT 0,
    `effectImplicitTargetA2`        INT UNSIGNED DEFAULT 0,
    `effectImplicitTargetA3`        INT UNSIGNED DEFAULT 0,
    `effectImplicitTargetB1`        INT UNSIGNED DEFAULT 0,
    `effectImplicitTargetB2`        INT UNSIGNED DEFAULT 0,
    `effectImplicitTargetB3`        INT UNSIGNED DEFAULT 0,
    `effectRadiusIndex1`            INT UNSIGNED DEFAULT 0,
    `effectRadiusIndex2`            INT UNSIGNED DEFAULT 0,
    `effectRadiusIndex3`            INT UNSIGNED DEFAULT 0,
    `effectApplyAuraName1`          INT UNSIGNED DEFAULT 0,
    `effectApplyAuraName2`          INT UNSIGNED DEFAULT 0,
    `effectApplyAuraName3`          INT UNSIGNED DEFAULT 0,
    `effectAmplitude1`              INT UNSIGNED DEFAULT 0,
    `effectAmplitude2`              INT UNSIGNED DEFAULT 0,
    `effectAmplitude3`              INT UNSIGNED DEFAULT 0,
    `effectMultipleValue1`          FLOAT DEFAULT 0,
    `effectMultipleValue2`          FLOAT DEFAULT 0,
    `effectMultipleValue3`          FLOAT DEFAULT 0,
    `effectChainTarget1`            INT UNSIGNED DEFAULT 0,
    `effectChainTarget2`            INT UNSIGNED DEFAULT 0,
    `effectChainTarget3`            INT UNSIGNED DEFAULT 0,
    `effectItemType1`               BIGINT UNSIGNED NOT NULL DEFAULT 0,
    `effectItemType2`               BIGINT UNSIGNED NOT NULL DEFAULT 0,
    `effectItemType3`               BIGINT UNSIGNED NOT NULL DEFAULT 0,
    `effectMiscValue1`              INT DEFAULT 0,
    `effectMiscValue2`              INT DEFAULT 0,
    `effectMiscValue3`              INT DEFAULT 0,
    `effectTriggerSpell1`           INT UNSIGNED DEFAULT 0,
    `effectTriggerSpell2`           INT UNSIGNED DEFAULT 0,
    `effectTriggerSpell3`           INT UNSIGNED DEFAULT 0,
    `effectPointsPerComboPoint1`    FLOAT DEFAULT 0,
    `effectPointsPerComboPoint2`    FLOAT DEFAULT 0,
    `effectPointsPerComboPoint3`    FLOAT DEFAULT 0,
    `spellVisual1`                  INT UNSIGNED DEFAULT 0,
    `spellVisual2`                  INT UNSIGNED DEFAULT 0,
    `spellIconId`                   INT UNSIGNED DEFAULT 0,
    `activeIconId`                  INT UNSIGNED DEFAULT 0,
    `spellPriority`                 INT UNSIGNED DEFAULT 0,
    `name`                          VARCHAR(256) NOT NULL DEFAULT '',
    `nameFlags`                     INT UNSIGNED DEFAULT 0,
    `nameSubtext`                   VARCHAR(256) NOT NULL DEFAULT '',
    `nameSubtextFlags`              INT UNSIGNED DEFAULT 0,
    `description`                   VARCHAR(1024) NOT NULL DEFAULT '',
    `descriptionFlags`              INT UNSIGNED DEFAULT 0,
    `auraDescription`               VARCHAR(512) NOT NULL DEFAULT '',
    `auraDescriptionFlags`          INT UNSIGNED DEFAULT 0,
    `manaCostPercentage`            INT UNSIGNED DEFAULT 0,
    `startRecoveryCategory`         INT UNSIGNED DEFAULT 0,
    `startRecoveryTime`             INT UNSIGNED DEFAULT 0,
    `minTargetLevel`                INT UNSIGNED NOT NULL DEFAULT 0,
    `maxTargetLevel`                INT UNSIGNED DEFAULT 0,
    `spellFamilyName`               INT UNSIGNED DEFAULT 0,
    `spellFamilyFlags`              BIGINT UNSIGNED DEFAULT 0,
    `maxAffectedTargets`            INT UNSIGNED DEFAULT 0,
    `dmgClass`                      INT UNSIGNED DEFAULT 0,
    `preventionType`                INT UNSIGNED DEFAULT 0,
    `stanceBarOrder`                INT DEFAULT 0,
    `dmgMultiplier1`                FLOAT DEFAULT 0,
    `dmgMultiplier2`                FLOAT DEFAULT 0,
    `dmgMultiplier3`                FLOAT DEFAULT 0,
    `minFactionId`                  INT UNSIGNED DEFAULT 0,
    `minReputation`                 INT UNSIGNED DEFAULT 0,
    `requiredAuraVision`            INT UNSIGNED DEFAULT 0,
    `customFlags`                   INT UNSIGNED NOT NULL DEFAULT 0,
    PRIMARY KEY (`entry`, `build`),
    UNIQUE KEY `ID` (`entry`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `spell_threat` (
    `entry`      SMALLINT UNSIGNED NOT NULL,
    `Threat`     FLOAT NOT NULL DEFAULT 0,
    `multiplier` FLOAT NOT NULL DEFAULT 1,
    `ap_bonus`   FLOAT NOT NULL DEFAULT 0,
    `build_min`  SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `build_max`  SMALLINT UNSIGNED NOT NULL DEFAULT 5875,
    PRIMARY KEY (`entry`, `build_min`, `build_max`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `taxi_nodes` (
    `id`                 SMALLINT UNSIGNED NOT NULL,
    `build`              SMALLINT UNSIGNED NOT NULL,
    `map_id`             MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `x`                  FLOAT NOT NULL DEFAULT 0,
    `y`                  FLOAT NOT NULL DEFAULT 0,
    `z`                  FLOAT NOT NULL DEFAULT 0,
    `name`               VARCHAR(256) NOT NULL DEFAULT '',
    `mount_creature_id1` SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `mount_creature_id2` SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    PRIMARY KEY (`id`, `build`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `taxi_path_transitions` (
    `in_path`   MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `out_path`  MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `in_node`   MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `out_node`  MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `comment`   TEXT NULL,
    `build_min` SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    PRIMARY KEY (`in_path`, `out_path`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `transports` (
    `entry`  MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `name`   TEXT NULL,
    `period` MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    PRIMARY KEY (`entry`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `variables` (
    `index` INT UNSIGNED NOT NULL DEFAULT 0,
    `value` INT UNSIGNED NOT NULL DEFAULT 0,
    PRIMARY KEY (`index`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `warden_scans` (
    `id`        SMALLINT UNSIGNED NOT NULL AUTO_INCREMENT,
    `type`      INT DEFAULT 0,
    `str`       TEXT NULL,
    `data`      TEXT NULL,
    `address`   INT DEFAULT 0,
    `length`    INT DEFAULT 0,
    `result`    TINYTEXT NOT NULL,
    `flags`     MEDIUMINT UNSIGNED NOT NULL,
    `penalty`   TINYINT NOT NULL DEFAULT -1,
    `build_min` SMALLINT UNSIGNED NOT NULL DEFAULT 5875,
    `build_max` SMALLINT UNSIGNED NOT NULL DEFAULT 5875,
    `comment`   TINYTEXT NOT NULL,
    UNIQUE KEY `id` (`id`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `world_safe_locs_facing` (
    `id`          INT UNSIGNED NOT NULL,
    `orientation` FLOAT NOT NULL DEFAULT 0,
    PRIMARY KEY (`id`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

-- Castellan's own: each running writer's latest commit, which tells it whether a commit whose
-- answer was lost has landed.
CREATE TABLE IF NOT EXISTS `castellan_writer` (
    `id`       BIGINT NOT NULL,
    `sequence` BIGINT NOT NULL,
    PRIMARY KEY (`id`)
) ENGINE=InnoDB;
