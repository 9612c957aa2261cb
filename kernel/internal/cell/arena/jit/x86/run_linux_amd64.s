#include "textflag.h"

// func Call(at Entry, bx, r13, r15 unsafe.Pointer) (cx int, newBX unsafe.Pointer)
TEXT ·Call(SB), NOSPLIT, $0-48
	MOVQ at+0(FP), AX
	MOVQ bx+8(FP), BX
	MOVQ r13+16(FP), R13
	MOVQ r15+24(FP), R15
	CALL AX
	MOVQ CX, cx+32(FP)
	MOVQ BX, newBX+40(FP)
	RET
