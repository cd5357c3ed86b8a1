-- --------------------------------------------------------
-- Host:                         127.0.0.1
-- HeidiSQL Version:             12.6.0.6765
-- --------------------------------------------------------

/*!40101 SET @OLD_CHARACTER_SET_CLIENT=@@CHARACTER_SET_CLIENT */;
/*!40101 SET NAMES utf8 */;
/*!40101 SET @OLD_SQL_MODE=@@SQL_MODE, SQL_MODE='NO_AUTO_VALUE_ON_ZERO' */;

CREATE TABLE IF NOT EXISTS `account` (
  `id` int(11) unsigned NOT NULL AUTO_INCREMENT COMMENT 'Identifier',
  `username` varchar(32) NOT NULL,
  `v` longtext DEFAULT NULL,
  `s` blob DEFAULT NULL,
  `last_login` timestamp NOT NULL DEFAULT current_timestamp(),
  `credit` float NOT NULL DEFAULT 0,
  PRIMARY KEY (`id`) USING BTREE,
  UNIQUE KEY `idx_username` (`username`) USING BTREE
) ENGINE=InnoDB AUTO_INCREMENT=9 DEFAULT CHARSET=utf8 ROW_FORMAT=DYNAMIC;

-- Dumping data for table realmd.account: ~2 rows (approximately)
DELETE FROM `account`;
REPLACE INTO `account` (`id`, `username`, `v`, `s`, `last_login`, `credit`) VALUES
	(0, 'O\'NEIL', 'a;\\\n-- é', _binary 0x0041, '0000-00-00 00:00:00', -1.5),
	(2, 'ROBERT', NULL, _binary '', '2024-10-16 09:13:45', 1),
	(2, 'BOB', NULL, _binary '', '2024-10-16 09:13:45', 2000);

CREATE TABLE IF NOT EXISTS `realmlist` (
  `id` int(11) unsigned NOT NULL,
  `address` varchar(32) NOT NULL
) ENGINE=MyISAM;

/*!40101 SET SQL_MODE=IFNULL(@OLD_SQL_MODE, '') */;
/*!40101 SET CHARACTER_SET_CLIENT=@OLD_CHARACTER_SET_CLIENT */;
