search: "履歴を検索: {{.query}}"
not_found: "履歴にありません: {{.query}}"
lines: "{{.count}} 行あります。Enter ですべて実行します。"
