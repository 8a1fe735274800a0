new: "動く小さなレッスンを入れた、新しいパックを作る"
flag_from: "`starter|onboarding` のコピーから始める"
created: |-
  {{.dir}} にパックを作りました。
    kvtutor --pack {{.dir}}       実行する（保存すると再読み込み）
    kvtutor pack verify {{.dir}}  すべての課題を検証する
unknown: "--from には starter か onboarding を指定してください。"
not_empty: "{{.dir}} は空ではないため、何も変更していません。新しいフォルダーを指定してください。"
cannot_watch: "パックの変更を検知できません: {{.error}}"
mistake: "再読み込みしていません。{{.what}}"
mistakes: "誤りが {{.count}} 件あるため、再読み込みしていません。最初の誤り: {{.what}}"
