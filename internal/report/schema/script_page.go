package schema

import (
	_ "embed"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/flaybench/flaybench/internal/base/jsonfile"
	"github.com/flaybench/flaybench/internal/base/keytable"
	"github.com/flaybench/flaybench/internal/tables"
	"github.com/flaybench/flaybench/sim/vec"
)

//go:embed script_head.md
var scriptHead string

// ScriptPage returns the manual's page of a script's keys, in Markdown.
func ScriptPage() []byte {
	var page markdown
	page.WriteString(scriptHead)
	page.WriteString("\n## Target\n")
	keyTable(&page, tables.TargetKeys(), 1)
	page.WriteString("\n## Cameras\n\nEach entry of `cameras` is a [point of view](pictures.md#cameras).\n")
	keyTable(&page, tables.CameraKeys(), 2)
	for _, t := range tables.EventTypes() {
		entry := tables.Event(t)
		fmt.Fprintf(&page, "\n## Event %s\n\n%s%s\n", code(entry.Name), entry.Help, targetNote(entry.Only))
		if entry.Keys != nil {
			keyTable(&page, entry.Keys, max(entry.Format, 1))
		}
	}
	return []byte(page.String())
}

func targetNote(only keytable.Only) string {
	switch {
	case only.OnSlab != "":
		return " Only on the slab."
	case only.OnModel != "":
		return " Only on a model."
	}
	return ""
}

func keyTable[T any](page *markdown, keys []keytable.Key[T], format int) {
	page.WriteString("\n| Key | Value | When | Format | Meaning |\n|---|---|---|---|---|\n")
	keyRows(page, keys, nil, format)
}

func keyRows[T any](page *markdown, keys []keytable.Key[T], conditions []string, oldest int) {
	for i := range keys {
		key := &keys[i]
		format := max(key.Format, oldest)
		need, meaning := "optional", key.Help+targetNote(key.Only)
		if key.Required {
			need = "required"
		}
		if key.Default != nil {
			meaning += fmt.Sprintf(" The default is %s.", key.Encode(reflect.ValueOf(key.Default)))
		}
		if key.Parameter != "" {
			meaning += fmt.Sprintf(" The default comes from %s.", code(key.Parameter))
		}
		value := strings.TrimSpace(valueWords(key, key.Field(new(T)).Type()) + " " + key.Unit)
		page.row(code(key.Name), value, strings.Join(append([]string{need}, conditions...), ", "), strconv.Itoa(format), meaning)
		keyRows(page, key.With, append(slices.Clip(conditions), "with "+code(key.Name)), format)
		keyRows(page, key.Without, append(slices.Clip(conditions), "without "+code(key.Name)), oldest)
	}
}

func valueWords[T any](key *keytable.Key[T], field reflect.Type) string {
	whole := fmt.Sprintf("%.0f to %.0f", key.Min, key.Max)
	decimal := fmt.Sprintf("%s to %s", jsonfile.Float(float32(key.Min)), jsonfile.Float(float32(key.Max)))
	switch reflect.Zero(field).Interface().(type) {
	case bool:
		return "true or false"
	case int, uint32:
		return "whole, " + whole
	case float32:
		return decimal
	case vec.Vec2:
		return "[u, v], " + decimal
	case vec.Vec3:
		return "[x, y, z], ±" + string(jsonfile.Float(float32(key.Max)))
	case string:
		return "text"
	case []int:
		return "whole, " + whole + ", or a list of them"
	case []string:
		return fmt.Sprintf("up to %d texts", key.MaxItems)
	}
	if field.Kind() == reflect.Map {
		return "name to " + valueWords(key, field.Elem())
	}
	return "`" + strings.Join(key.Choices, "`, `") + "`"
}
