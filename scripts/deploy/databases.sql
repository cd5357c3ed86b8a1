-- The rights of the user castellan, who makes the four databases at the first start. MariaDB's image runs
-- this once, after it has made the user.
GRANT ALL ON `realmd`.* TO 'castellan'@'%';
GRANT ALL ON `mangos`.* TO 'castellan'@'%';
GRANT ALL ON `characters`.* TO 'castellan'@'%';
GRANT ALL ON `logs`.* TO 'castellan'@'%';
