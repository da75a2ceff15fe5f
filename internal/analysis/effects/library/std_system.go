package library

const (
	readsClock Model = `varies("reads the clock")`
	readsOS    Model = `varies("asks the operating system"); r = fresh()`
)

var stdSystem = Table{
	"time": {
		`Date FixedZone Parse ParseDuration ParseInLocation Unix UnixMicro UnixMilli
		Duration.Abs Duration.Hours Duration.Microseconds Duration.Milliseconds Duration.Minutes Duration.Nanoseconds
		Duration.Round Duration.Seconds Duration.String Duration.Truncate Location.String Month.String ParseError.Error
		Time.Add Time.AddDate Time.After Time.Before Time.Clock Time.Compare Time.Date Time.Day Time.Equal Time.Format
		Time.GoString Time.GobEncode Time.Hour Time.ISOWeek Time.In Time.IsDST Time.IsZero Time.Local Time.Location
		Time.MarshalBinary Time.MarshalJSON Time.MarshalText Time.Minute Time.Month Time.Nanosecond Time.Round Time.Second
		Time.String Time.Sub Time.Truncate Time.UTC Time.Unix Time.UnixMicro Time.UnixMilli Time.UnixNano Time.Weekday
		Time.Year Time.YearDay Time.Zone Time.ZoneBounds Weekday.String Sleep`: Pure,

		"Now Since Until": readsClock,
		"LoadLocation":    readsOS,
		"Time.AppendBinary Time.AppendFormat Time.AppendText":                       appendsB,
		"Time.GobDecode Time.UnmarshalBinary Time.UnmarshalJSON Time.UnmarshalText": writesA,

		"After NewTicker NewTimer Tick": `waits("starts a timer"); r = fresh()`,
		"AfterFunc":                     `starts("starts a goroutine", b); r = fresh()`,
	},
	"context": {"Background TODO": Pure},
	"os": {
		"Exit File.Write File.WriteString WriteFile": Pure,
		"Getenv LookupEnv ReadFile":                  readsOS,
		"File.ReadFrom":                              `n, r2 = call("io", "Copy", hidden("io.Discard", nil), b)`,
	},
	"runtime": {
		"Gosched KeepAlive":   Pure,
		"NumCPU NumGoroutine": readsOS,
	},
}
