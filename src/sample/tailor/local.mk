libcore_la_SOURCES += %D%/bandit.c %D%/cells.c %D%/cells.h %D%/costs.c %D%/coupon.c %D%/forecast.c \
	%D%/forecast.h %D%/market.c %D%/market.h %D%/plan.c %D%/purchase.c %D%/purchase.h %D%/sellers.h %D%/states.c \
	%D%/states.h %D%/tables.c %D%/tailor.c %D%/tailor.h %D%/walk.c
