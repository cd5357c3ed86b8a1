-- A row for each game event that the staff have started or stopped. It beats the event's schedule
-- up to `until_time`, in Unix seconds.

CREATE TABLE IF NOT EXISTS `game_event_override` (
    `event`      SMALLINT UNSIGNED NOT NULL,
    `active`     TINYINT UNSIGNED NOT NULL,
    `until_time` BIGINT NOT NULL,
    PRIMARY KEY (`event`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;
