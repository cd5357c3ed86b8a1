package dump

// surveyShare is the part of the progress bar that the first pass fills; it takes about that share
// of the time.
const surveyShare = 0.2

// meter turns the bytes read in both passes into one rising figure.
type meter struct {
	report      func(done, total int64)
	total       int64
	done, scale float64
}

func newMeter(files []*file, report func(done, total int64)) *meter {
	if report == nil {
		report = func(_, _ int64) {}
	}
	return &meter{report: report, total: sizeOf(files), scale: surveyShare}
}

func sizeOf(files []*file) (size int64) {
	for _, f := range files {
		size += f.size
	}
	return size
}

// startLoading spreads the rest of the bar over the files of the second pass.
func (m *meter) startLoading(files []*file) {
	m.scale = (float64(m.total) - m.done) / float64(max(sizeOf(files), 1))
}

func (m *meter) advance(bytes int) {
	m.done += float64(bytes) * m.scale
	m.report(min(int64(m.done), m.total), m.total)
}

func (m *meter) finish() { m.report(m.total, m.total) }
