folded: "… 残り {{.count}} 行（:zoom console）"
answer: "クライアント {{.client}} への {{.command}} の応答:"
message: "クライアント {{.client}} が受信:"
above: "あと {{.count}} 行（{{.how}}）"
