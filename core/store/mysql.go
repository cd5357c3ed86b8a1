package store

import (
	"context"
	"database/sql"
	"fmt"
	"net"
	"strconv"
	"strings"
	"time"

	"github.com/go-sql-driver/mysql"
	"github.com/sirupsen/logrus"

	"github.com/castellan-server/castellan/core/store/sqltext"
)

const (
	dialTimeout = 3 * time.Second
	// answerTimeout is how long a silent server is waited for before it counts as down.
	answerTimeout = 30 * time.Second
	// lockWaitSeconds bounds how long a row that someone else has locked holds up the writer.
	lockWaitSeconds = "10"
	// writerIdleSeconds is how soon the server ends the transaction of a writer that has vanished.
	writerIdleSeconds = "60"
)

// parseInfo reads VMaNGOS's "host;port;user;password;database". Its errors never quote the string,
// in which a slip may have put the password anywhere.
func parseInfo(info string) (*mysql.Config, error) {
	const fields = 5
	parts := strings.Split(info, ";")
	if len(parts) < fields || parts[len(parts)-1] == "" {
		return nil, fmt.Errorf("want %d fields, host;port;user;password;database", fields)
	}
	last := len(parts) - 1
	config := mysql.NewConfig()
	config.User, config.Passwd, config.DBName = parts[2], strings.Join(parts[3:last], ";"), strings.TrimSpace(parts[last])
	host, port := strings.TrimSpace(parts[0]), strings.TrimSpace(parts[1])
	if host == "." {
		config.Net, config.Addr = "unix", port
		return config, nil
	}
	if _, err := strconv.ParseUint(port, 10, 16); err != nil {
		return nil, fmt.Errorf("the second of %d fields must be a port number, or a socket's path after the host \".\"", fields)
	}
	config.Net, config.Addr = "tcp", net.JoinHostPort(strings.Trim(host, "[]"), port)
	return config, nil
}

func (db *DB) mysqlConfig(r role) (*mysql.Config, error) {
	config, err := parseInfo(db.options.Database.Info)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", db.kind.setting(), err)
	}
	config.ParseTime = true
	config.ClientFoundRows = true // an UPDATE counts the rows that it matched, as in SQLite
	config.MaxAllowedPacket = 0   // ask the server, so that too large a value costs no connection
	config.Timeout = dialTimeout
	config.Logger = driverLog{db.options.Log}
	// Zero dates stay allowed: VMaNGOS's own tables have them as defaults.
	config.Params = map[string]string{"time_zone": "'+00:00'", "sql_mode": "'STRICT_ALL_TABLES,NO_ENGINE_SUBSTITUTION'"}
	if r != maintaining {
		config.ReadTimeout, config.WriteTimeout = answerTimeout, answerTimeout
	}
	if r == writing {
		config.Params["innodb_lock_wait_timeout"] = lockWaitSeconds
		config.Params["wait_timeout"] = writerIdleSeconds
	}
	return config, nil
}

func openMySQL(config *mysql.Config) (*sql.DB, error) {
	connector, err := mysql.NewConnector(config)
	if err != nil {
		return nil, err
	}
	return sql.OpenDB(connector), nil
}

// ensureDatabase checks that the server answers, and creates the database if it is missing.
func (db *DB) ensureDatabase(ctx context.Context) error {
	config, err := db.mysqlConfig(reading)
	if err != nil {
		return err
	}
	name := config.DBName
	db.place = fmt.Sprintf("%s on %s", name, config.Addr)
	err = execOnce(ctx, config, "DO 0")
	if mysqlCode(err) == codeNoDatabase {
		if db.options.MustExist {
			return fmt.Errorf("%s %w", db, ErrNoDatabase)
		}
		config.DBName = ""
		err = execOnce(ctx, config, "CREATE DATABASE IF NOT EXISTS "+sqltext.Quote(name)+" COLLATE utf8mb4_general_ci")
	}
	switch {
	case err == nil:
		return nil
	case isOutage(err):
		return fmt.Errorf("%w; check that the server runs, and %s", db.explain(err), db.kind.setting())
	}
	return fmt.Errorf("%s: %w; check %s, and that the database exists and its user has rights on it", db, err, db.kind.setting())
}

func execOnce(ctx context.Context, config *mysql.Config, statement string) error {
	pool, err := openMySQL(config)
	if err != nil {
		return err
	}
	defer pool.Close()
	_, err = pool.ExecContext(ctx, statement)
	return err
}

// driverLog keeps the driver's remarks on lost connections off standard error.
type driverLog struct{ log logrus.FieldLogger }

func (l driverLog) Print(v ...any) { l.log.Debug(v...) }
